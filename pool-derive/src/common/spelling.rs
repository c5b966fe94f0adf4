//! Text for people: suggestions, lists, and code as they would have typed it.

use std::borrow::Borrow;

use proc_macro2::{Delimiter, Spacing, TokenTree};
use quote::ToTokens;

use super::tokens::flatten;

/// "did you mean" with the known word that `word` most resembles, or else `otherwise`.
pub(crate) fn suggest(word: &str, known: &[&str], otherwise: &str) -> String {
    match closest(word, known) {
        Some(name) => format!("did you mean `{name}`?"),
        None => otherwise.to_owned(),
    }
}

/// The known word that `word` is, or most resembles, if any is close.
pub(crate) fn closest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    if let Some(name) = known.iter().find(|name| **name == word) {
        return Some(name);
    }
    let word = word.to_lowercase();
    let edits_if_close = |name: &str| {
        let name = name.to_lowercase();
        let edits = strsim::osa_distance(&word, &name);
        let is_abbreviation = word.len() >= 3 && name.starts_with(&word);
        (edits <= name.len().div_ceil(4) || is_abbreviation).then_some(edits)
    };
    let close = known
        .iter()
        .filter_map(|name| Some((edits_if_close(name)?, *name)));
    close.min().map(|(_, name)| name)
}

/// "`a`, `b` and `c`".
pub(crate) fn listed(words: &[impl Borrow<str>]) -> String {
    let mut text = format!("`{}`", words.join("`, `"));
    if let Some(comma) = text.rfind(", ") {
        text.replace_range(comma..=comma, " and");
    }
    text
}

/// A type or an expression as people space it: `Vec<u8>`, where `to_string` gives `Vec < u8 >`.
pub(crate) fn as_written(tokens: impl ToTokens) -> String {
    let mut text = String::new();
    let mut after_operand = false;
    let mut tokens = flatten(tokens.into_token_stream()).into_iter().peekable();
    while let Some(token) = tokens.next() {
        let piece = match &token {
            TokenTree::Group(group) => {
                let inside = as_written(group.stream());
                match group.delimiter() {
                    Delimiter::Brace if after_operand => format!(" {{ {inside} }}"),
                    Delimiter::Brace => format!("{{ {inside} }}"),
                    Delimiter::Bracket if text.ends_with("mut") => format!(" [{inside}]"),
                    Delimiter::Bracket => format!("[{inside}]"),
                    _ => format!("({inside})"),
                }
            }
            TokenTree::Punct(first) => {
                let mut operator = first.to_string();
                while let (Spacing::Joint, Some(TokenTree::Punct(next))) =
                    (first.spacing(), tokens.peek())
                {
                    let longer = format!("{operator}{next}");
                    if !LONG_OPERATORS.contains(&longer.as_str()) {
                        break;
                    }
                    operator = longer;
                    tokens.next();
                }
                match operator.as_str() {
                    "," | ";" | ":" => format!("{operator} "),
                    "<" | ">" | "::" | "." | ".." | "..=" | "!" | "?" | "'" => operator,
                    _ if after_operand => format!(" {operator} "),
                    _ => operator,
                }
            }
            word if after_operand => format!(" {word}"),
            word => word.to_string(),
        };
        after_operand = !matches!(token, TokenTree::Punct(_)) || piece == ">";
        text += &piece;
    }
    text.trim_end().to_owned()
}

const LONG_OPERATORS: [&str; 12] = [
    "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "<<", "..", "..=",
];
