//! Reads the entries of `#[restore(...)]`, without judging what they mean.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Attribute, Meta, Path};

use super::words::ATTRIBUTE;
use crate::common::arguments::{Argument, argument};
use crate::common::attrs::named;
use crate::common::errors::{Errors, mistake};
use crate::common::list::parse_list;

pub(super) enum Entry {
    /// `word(...)`, whose inside need not be an expression.
    List(Ident, TokenStream),
    Other(Argument),
}

impl Entry {
    pub fn word(&self) -> Option<&Ident> {
        match self {
            Self::List(word, _) | Self::Other(Argument::Named(word, _)) => Some(word),
            Self::Other(Argument::Value(_)) => None,
        }
    }
}

/// The entries of every `#[restore(...)]` among `attrs`. One that has none gets `fix`.
pub(super) fn entries(attrs: &[Attribute], fix: &str, errors: &mut Errors) -> Vec<Entry> {
    let mut entries = Vec::new();
    for attr in named(attrs, &[ATTRIBUTE]) {
        match &attr.meta {
            Meta::List(list) if !list.tokens.is_empty() => {
                entries.extend(parse_list(list.tokens.clone(), errors, entry));
            }
            meta => errors.add(meta, "`#[restore]` needs a word in parentheses", fix),
        }
    }
    entries
}

fn entry(input: ParseStream<'_>) -> syn::Result<Entry> {
    let after_word = input.cursor().ident().map(|(_, rest)| rest);
    match after_word.and_then(|rest| rest.group(Delimiter::Parenthesis)) {
        Some((inside, ..)) => {
            let word = Ident::parse_any(input)?;
            input.parse::<TokenTree>()?;
            Ok(Entry::List(word, inside.token_stream()))
        }
        // No value has two words, so a comma is missing, which the list reports.
        None if input.peek(Ident::peek_any) && input.peek2(Ident::peek_any) => Ok(Entry::Other(
            Argument::Named(Ident::parse_any(input)?, None),
        )),
        None => argument(input).map(Entry::Other),
    }
}

/// The inside of `derive(...)`.
pub(super) fn traits(list: TokenStream, errors: &mut Errors) -> Vec<Path> {
    parse_list(list, errors, |input| {
        let fix = "name it as in `#[derive(...)]`, without quotes";
        expect_path(input, "expected a trait", fix)?;
        Path::parse_mod_style(input)
    })
}

/// The inside of `attr(...)`.
pub(super) fn attributes(list: TokenStream, errors: &mut Errors) -> Vec<Meta> {
    parse_list(list, errors, |input| {
        let fix = "write what goes inside `#[...]`, as in `attr(serde(default))`";
        expect_path(input, "expected an attribute", fix)?;
        input.parse()
    })
}

fn expect_path(input: ParseStream<'_>, problem: &str, fix: &str) -> syn::Result<()> {
    match Path::parse_mod_style(&input.fork()) {
        Ok(_) => Ok(()),
        Err(_) => Err(mistake(input.fork().parse::<TokenTree>()?, problem, fix)),
    }
}
