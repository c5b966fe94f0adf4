//! Finds the fields in which two `{:#?}` texts differ.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

const INDENT: &str = "    ";

/// One line for each field that differs, or one for the whole if the texts have no fields to match.
pub(super) fn differences(before: &str, after: &str) -> Vec<String> {
    compare(None, before, after)
}

fn compare(path: Option<&str>, before: &str, after: &str) -> Vec<String> {
    if before == after {
        return Vec::new();
    }
    match (Record::parse(before), Record::parse(after)) {
        (Some(before), Some(after)) if before.has_shape_of(&after) => {
            let pairs = before.fields.iter().zip(&after.fields);
            pairs
                .flat_map(|((name, before), (_, after))| {
                    let path = path.map_or(name.clone(), |path| format!("{path}.{name}"));
                    compare(Some(&path), before, after)
                })
                .collect()
        }
        _ => vec![format!(
            "  `{}` was {}, and is now {}",
            path.unwrap_or("self"),
            one_line(before),
            one_line(after),
        )],
    }
}

/// A struct or tuple struct as `{:#?}` prints it.
struct Record<'a> {
    header: &'a str,
    /// Each field's name or index, and its text.
    fields: Vec<(String, String)>,
}

impl<'a> Record<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (header, rest) = text.split_once('\n')?;
        let (body, footer) = rest.rsplit_once('\n')?;
        let named = match footer {
            "}" | "}," => true,
            // Not `"),"`: a tuple in a field is usually a `Some(..)`, which reads best whole.
            ")" => false,
            _ => return None,
        };
        // A map or set has braces too, but no name before them.
        if header == "{" {
            return None;
        }

        let mut fields: Vec<(String, String)> = Vec::new();
        let mut at_field_start = true;
        for line in body.lines() {
            let line = line.strip_prefix(INDENT)?;
            match named_field(line) {
                _ if at_field_start && line == ".." => {}
                _ if at_field_start && !named => {
                    fields.push((fields.len().to_string(), line.into()));
                }
                Some((name, value)) if at_field_start => fields.push((name.into(), value.into())),
                _ => fields.last_mut()?.1.extend(["\n", line]),
            }
            at_field_start = line.ends_with(',') && !line.starts_with(INDENT);
        }
        Some(Self { header, fields })
    }

    fn has_shape_of(&self, other: &Self) -> bool {
        self.header == other.header && self.names().eq(other.names())
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        self.fields.iter().map(|(name, _)| name)
    }
}

fn named_field(line: &str) -> Option<(&str, &str)> {
    let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
    line.split_once(": ").filter(|(name, _)| is_name(name))
}

/// Folds pretty text onto one line, much as `{:?}` would have printed it.
fn one_line(text: &str) -> String {
    let mut folded = String::new();
    for line in text.lines().map(str::trim) {
        if line.starts_with([')', ']', '}']) && folded.ends_with(',') {
            folded.pop();
        }
        if !(folded.is_empty() || folded.ends_with(['(', '[']) || line.starts_with([')', ']'])) {
            folded.push(' ');
        }
        folded.push_str(line);
    }
    folded.trim_end_matches(',').into()
}
