//! Divides the input into pools by its shape alone, so that a half-typed one spoils no other.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::quote;

use crate::common::tokens::{flatten, is_group, is_punct, is_word};
use crate::common::words::Words;
use crate::pool::words::FormWord;

/// As much of a pool as has been typed.
#[derive(Default)]
pub(in crate::pool) struct Outline {
    pub attrs: TokenStream,
    /// The visibility, and `static`.
    pub keywords: TokenStream,
    pub thread_local: Option<Ident>,
    pub name: Option<Ident>,
    /// What follows `<`.
    pub object: Option<TokenStream>,
    pub options: Option<TokenStream>,
}

impl Outline {
    /// The same pool in a form that parses. A type that does not is replaced.
    pub fn repaired(&self) -> TokenStream {
        let Self {
            attrs,
            keywords,
            thread_local,
            name,
            options,
            ..
        } = self;
        let object = self.object.clone().unwrap_or_default();
        let object = syn::parse2::<syn::Type>(object)
            .unwrap_or(syn::parse_quote!(::pool_core::__private::Unfinished));
        quote!(#attrs #keywords #thread_local #name<#object> { #options })
    }
}

pub(in crate::pool) fn outlines(tokens: &TokenStream) -> Vec<Outline> {
    let tokens = flatten(tokens.clone());
    let mut rest = &tokens[..];
    let mut found = Vec::new();
    while !rest.is_empty() {
        let before = rest.len();
        let outline = outline(&mut rest);
        if rest.len() < before {
            found.push(outline);
        } else {
            rest = &rest[1..];
        }
    }
    found
}

fn outline(rest: &mut &[TokenTree]) -> Outline {
    let mut outline = Outline::default();
    while matches!(rest, [hash, TokenTree::Group(_), ..] if is_punct(hash, '#')) {
        outline.attrs.extend(take(rest, 2));
    }
    if starts_with(rest, "pub") {
        let restricted = rest
            .get(1)
            .is_some_and(|it| is_group(it, Delimiter::Parenthesis));
        outline
            .keywords
            .extend(take(rest, 1 + usize::from(restricted)));
    }
    if starts_with(rest, "static") {
        outline.keywords.extend(take(rest, 1));
    }
    if starts_with(rest, FormWord::ThreadLocal.name())
        && matches!(rest.get(1), Some(TokenTree::Ident(_)))
    {
        outline.thread_local = name(rest);
    }
    outline.name = name(rest);
    if rest.first().is_some_and(|first| is_punct(first, '<')) {
        *rest = &rest[1..];
        outline.object = Some(object(rest));
    }
    if let [TokenTree::Group(options), after @ ..] = rest {
        outline.options = Some(options.stream());
        *rest = after;
    }
    outline
}

fn name(rest: &mut &[TokenTree]) -> Option<Ident> {
    match rest {
        [first @ TokenTree::Ident(name), after @ ..] if !begins_head(first) => {
            *rest = after;
            Some(name.clone())
        }
        _ => None,
    }
}

/// The type after `<`. If no `>` closes it, it ends where the options or the next pool begin.
fn object(rest: &mut &[TokenTree]) -> TokenStream {
    let (mut depth, mut end) = (0, 0);
    // Where the type would end if it were unclosed: at a name that cannot continue it.
    let mut next_pool = None;
    while let Some(token) = rest.get(end) {
        let before = rest[..end].last();
        let is_arrow = before.is_some_and(|last| is_punct(last, '-'));
        let is_options = is_group(token, Delimiter::Brace) && depth == 0;
        match token {
            _ if before.is_some_and(|last| is_punct(last, '\'')) => {}
            _ if is_options || is_punct(token, ';') || begins_head(token) => break,
            _ if is_punct(token, '<') => depth += 1,
            _ if is_punct(token, '>') && !is_arrow && depth == 0 => {
                let object = take(rest, end);
                *rest = &rest[1..];
                return object;
            }
            _ if is_punct(token, '>') && !is_arrow => depth -= 1,
            TokenTree::Ident(_) if before.is_some_and(ends_type) => {
                next_pool.get_or_insert(end);
            }
            _ => {}
        }
        end += 1;
    }
    let is_whole_pool = end < rest.len() && looks_like_pool(&rest[..=end]);
    take(
        rest,
        next_pool.unwrap_or(if is_whole_pool { 0 } else { end }),
    )
}

/// Whether the tokens after a `<` are the pool below it, and not a generic type that lacks its `>`.
/// Only the name can tell `Lines<String> {}` from `Vec<String> {}`.
fn looks_like_pool(tokens: &[TokenTree]) -> bool {
    const GENERIC_TYPES: [&str; 5] = ["Box", "HashMap", "HashSet", "Vec", "VecDeque"];
    matches!(
        tokens,
        [name @ TokenTree::Ident(_), open, .., close, last]
            if is_punct(open, '<')
                && is_punct(close, '>')
                && !begins_head(last)
                && !GENERIC_TYPES.iter().any(|known| is_word(name, known))
    )
}

fn ends_type(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Ident(_)) || is_punct(token, '>')
}

fn begins_head(token: &TokenTree) -> bool {
    is_punct(token, '#') || is_word(token, "pub") || is_word(token, "static")
}

fn starts_with(tokens: &[TokenTree], word: &str) -> bool {
    tokens.first().is_some_and(|first| is_word(first, word))
}

fn take(rest: &mut &[TokenTree], count: usize) -> TokenStream {
    let (taken, after) = rest.split_at(count);
    *rest = after;
    taken.iter().cloned().collect()
}
