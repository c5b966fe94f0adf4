//! Prints results as Markdown.

use super::{Outcome, Role, TEXTBOOK_TARGET};

pub fn print_table(title: &str, header: &[impl AsRef<str>], rows: &[Vec<String>]) {
    let header: Vec<_> = header.iter().map(AsRef::as_ref).collect();
    println!("\n### {title}\n");
    println!("| {} |", header.join(" | "));
    println!("| --- |{}", " ---: |".repeat(header.len() - 1));
    for row in rows {
        println!("| {} |", row.join(" | "));
    }
}

/// Prints outcomes that have the same contenders, leaving out columns with nothing to say.
pub fn print_outcomes(title: &str, outcomes: &[Outcome]) {
    let Some(first) = outcomes.first() else {
        return;
    };
    let contenders = &first.workload.contenders;
    let peers = contenders.iter().filter(|c| c.role == Role::Peer).count();
    let has_target = peers > 0 && first.workload.target.is_some();

    let mut header = vec!["Workload"];
    header.extend(contenders.iter().map(|c| c.name));
    header.extend((peers > 1).then_some("Best peer"));
    header.extend((peers > 0).then_some("Ratio"));
    header.extend(has_target.then_some("Target"));
    if first.best(Role::Textbook).is_some() {
        header.extend(["Against the textbook", "Target"]);
    }

    let row = |outcome: &Outcome| {
        let mut cells = vec![outcome.workload.label.clone()];
        cells.extend(outcome.medians.iter().copied().map(figure));
        let best = outcome.best(Role::Peer).filter(|_| peers > 1);
        cells.extend(best.map(|(name, _)| name.to_owned()));
        for (role, aim) in [
            (Role::Peer, outcome.workload.target),
            (Role::Textbook, Some(TEXTBOOK_TARGET)),
        ] {
            if let Some(ratio) = outcome.ratio(role) {
                cells.push(format!("**{ratio:.2}**"));
                cells.extend(aim.map(|aim| target(aim, ratio)));
            }
        }
        cells
    };
    print_table(
        title,
        &header,
        &outcomes.iter().map(row).collect::<Vec<_>>(),
    );
}

pub fn target(target: f64, ratio: f64) -> String {
    let verdict = if ratio < target { " (missed)" } else { "" };
    format!("{target}{verdict}")
}

/// About three significant digits.
pub fn figure(value: f64) -> String {
    match value {
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}
