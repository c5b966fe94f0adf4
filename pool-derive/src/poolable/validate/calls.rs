//! Tells a value that calls something, and so may differ from life to life, from a constant.
//!
//! A macro sees no types, so it goes by Rust's naming: `Some(1)` builds a value, and `now()` runs code.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use syn::ext::IdentExt;

use crate::common::tokens::{flatten, is_group, is_punct};

pub(super) fn calls_something(tokens: TokenStream) -> bool {
    let tokens = flatten(tokens);
    let is_arguments = |token| is_group(token, Delimiter::Parenthesis);
    (0..tokens.len()).any(|index| match &tokens[index..] {
        // A call with no name, as in `TABLE[0]()`.
        [TokenTree::Group(_), next, ..] if is_arguments(next) => true,
        [TokenTree::Group(group), ..] => calls_something(group.stream()),
        [TokenTree::Ident(word), ..] if is_keyword(word) => false,
        [TokenTree::Ident(_), bang, TokenTree::Group(_), ..] if is_punct(bang, '!') => true,
        [TokenTree::Ident(name), ..] if is_capitalised(name) => false,
        [TokenTree::Ident(_), next, ..] if is_arguments(next) => true,
        // No module has generic arguments, so this is a function.
        [TokenTree::Ident(_), colon, _, angle, ..] => is_punct(colon, ':') && is_punct(angle, '<'),
        _ => false,
    })
}

/// The ones that can stand before a `(` or a `!`.
fn is_keyword(word: &Ident) -> bool {
    [
        "as", "break", "fn", "for", "if", "in", "let", "match", "mut", "return", "while",
    ]
    .iter()
    .any(|keyword| word == keyword)
}

fn is_capitalised(name: &Ident) -> bool {
    name.unraw().to_string().starts_with(char::is_uppercase)
}
