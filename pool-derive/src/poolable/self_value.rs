//! Finds `self` used as a value in a rule.
//!
//! This is for the message. What makes `self` unreachable is the hygiene of the receiver.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::LitStr;

use crate::common::tokens::{flatten, is_group, is_punct, is_word};

/// The first token that reads `self`: the word itself, or a format string that captures it.
pub(super) fn find(tokens: TokenStream) -> Option<TokenTree> {
    let tokens = flatten(tokens);
    // An item declared inside the rule has a `self` of its own.
    let mut in_item = false;
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..index], &tokens[index + 1..]);
        let found = match token {
            _ if in_item => {
                in_item = !ends_item(token);
                None
            }
            TokenTree::Ident(word) if word == "self" && !starts_path(after) => Some(token.clone()),
            TokenTree::Group(group) => {
                let format = format_string(before, group.stream());
                format.or_else(|| find(group.stream()))
            }
            _ => {
                in_item = ["impl", "trait", "use"]
                    .iter()
                    .any(|word| is_word(token, word));
                None
            }
        };
        if found.is_some() {
            return found;
        }
    }
    None
}

fn ends_item(token: &TokenTree) -> bool {
    is_punct(token, ';') || is_group(token, Delimiter::Brace)
}

fn starts_path(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [first, second, ..] if is_punct(first, ':') && is_punct(second, ':'))
}

/// The format string among `arguments`, if `before` calls a formatting macro and it names `self`.
fn format_string(before: &[TokenTree], arguments: TokenStream) -> Option<TokenTree> {
    let [.., TokenTree::Ident(name), bang] = before else {
        return None;
    };
    let name = name.to_string();
    let formats = ["format", "write", "print", "panic"]
        .iter()
        .any(|family| name.contains(family));
    if !(formats && is_punct(bang, '!')) {
        return None;
    }
    let (text, token) = flatten(arguments).into_iter().find_map(|token| {
        let text = syn::parse2::<LitStr>(token.clone().into()).ok()?;
        Some((text.value().replace("{{", ""), token))
    })?;
    let mut captures = text
        .split('{')
        .skip(1)
        .filter_map(|rest| rest.split(['}', ':', '.']).next());
    captures.any(|name| name.trim() == "self").then_some(token)
}
