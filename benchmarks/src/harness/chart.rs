//! Draws ratios as a horizontal bar chart in SVG.

use std::fmt::{self, Display, Formatter};

use super::Outcome;

const WIDTH: f64 = 800.0;
const MARGIN: f64 = 24.0;
/// Where the bars start, and how long the longest is.
const AXIS: f64 = 290.0;
const LONGEST: f64 = 280.0;
const TOP: f64 = 76.0;
const ROW: f64 = 24.0;

// The chart brings its own background, so it reads the same on light and dark pages.
const PAPER: &str = "#ffffff";
const INK: &str = "#1f2328";
const FAINT: &str = "#59636e";
const WIN: &str = "#2f7ed8";
const LOSS: &str = "#e08a1e";

pub struct Chart<'a> {
    /// Each group's heading and its bars.
    pub groups: &'a [(&'a str, &'a [Outcome<'a>])],
    pub machine: &'a str,
}

impl Display for Chart<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let outcomes = || self.groups.iter().flat_map(|(_, outcomes)| *outcomes);
        let ratios = outcomes().filter_map(|outcome| Some(outcome.rival()?.1));
        let unit = LONGEST / ratios.fold(1.0, f64::max);
        let bottom = TOP + ROW * (outcomes().count() + self.groups.len()) as f64;
        let height = bottom + 2.5 * ROW;
        let title = "Speed against the fastest peer in each workload";

        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="Helvetica, Arial, sans-serif" font-size="13">"#
        )?;
        writeln!(f, "<title>{title}</title>")?;
        writeln!(
            f,
            r#"<rect width="{WIDTH}" height="{height}" rx="8" fill="{PAPER}"/>"#
        )?;
        text(
            f,
            (MARGIN, 34.0),
            INK,
            r#"font-size="17" font-weight="bold""#,
            title,
        )?;
        let subtitle =
            "The peer's median time ÷ ours. Past the line we are faster; short of it, slower.";
        text(f, (MARGIN, 54.0), FAINT, "", subtitle)?;

        let mut y = TOP;
        for (heading, outcomes) in self.groups {
            text(f, (MARGIN, y + 18.0), INK, r#"font-weight="bold""#, heading)?;
            y += ROW;
            for outcome in *outcomes {
                bar(f, y, unit, outcome)?;
                y += ROW;
            }
        }

        let par = AXIS + unit;
        let top = TOP + ROW - 4.0;
        writeln!(
            f,
            r#"<path d="M{par:.1} {top}V{bottom}" stroke="{INK}" stroke-dasharray="4 3"/>"#
        )?;
        text(
            f,
            (par, bottom + 16.0),
            INK,
            r#"text-anchor="middle""#,
            "1.0",
        )?;
        text(
            f,
            (MARGIN, height - 16.0),
            FAINT,
            r#"font-size="11""#,
            self.machine,
        )?;
        writeln!(f, "</svg>")
    }
}

fn bar(f: &mut Formatter<'_>, y: f64, unit: f64, outcome: &Outcome) -> fmt::Result {
    let Some((peer, ratio)) = outcome.rival() else {
        return Ok(());
    };
    let color = if ratio < 1.0 { LOSS } else { WIN };
    let (top, baseline, width) = (y + 4.0, y + 17.0, ratio * unit);
    writeln!(
        f,
        r#"<rect x="{AXIS}" y="{top}" width="{width:.1}" height="16" rx="2" fill="{color}"/>"#
    )?;
    text(
        f,
        (MARGIN + 12.0, baseline),
        INK,
        "",
        &outcome.workload.label,
    )?;
    // A short bar's figure stands clear of the line.
    let end = AXIS + width.max(unit) + 8.0;
    text(
        f,
        (end, baseline),
        INK,
        r#"font-weight="bold""#,
        &format!("{ratio:.2}×"),
    )?;
    text(f, (end + 58.0, baseline), FAINT, "", peer)
}

fn text(
    f: &mut Formatter<'_>,
    (x, y): (f64, f64),
    color: &str,
    style: &str,
    words: &str,
) -> fmt::Result {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    let words = words.replace('`', "");
    writeln!(
        f,
        r#"<text x="{x:.1}" y="{y}" fill="{color}" {style}>{words}</text>"#
    )
}
