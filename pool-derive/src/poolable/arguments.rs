//! Reads the list in `#[reset(...)]`, without judging it. Unlike an option, an entry may be a value.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, MetaList, Token};

use crate::common::errors::{Errors, mistake};
use crate::common::list::{ends_entry, parse_list};

pub(super) enum Argument {
    /// `word` or `word = value`.
    Named(Ident, Option<Expr>),
    Value(Expr),
}

impl ToTokens for Argument {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Named(word, _) => word.to_tokens(tokens),
            Self::Value(value) => value.to_tokens(tokens),
        }
    }
}

pub(super) fn arguments(list: &MetaList, errors: &mut Errors) -> Vec<Argument> {
    parse_list(list.tokens.clone(), errors, argument)
}

/// Whether `value` needs extra parentheses to be an expression in such a list.
pub(super) fn reads_as_word(value: &Expr) -> bool {
    matches!(
        argument.parse2(value.to_token_stream()),
        Ok(Argument::Named(..))
    )
}

fn argument(input: ParseStream<'_>) -> syn::Result<Argument> {
    let ahead = input.fork();
    match Ident::parse_any(&ahead) {
        Ok(word) if ends_entry(&ahead) && is_reserved(&word) => {
            Ok(Argument::Named(Ident::parse_any(input)?, None))
        }
        Ok(word) if ahead.peek(Token![=]) && !ahead.peek(Token![==]) => {
            Ident::parse_any(input)?;
            input.parse::<Token![=]>()?;
            if ends_entry(input) {
                return Ok(Argument::Named(word, None));
            }
            Ok(Argument::Named(word, Some(input.parse()?)))
        }
        Ok(word) if is_reserved(&word) && ahead.peek(Token![:]) && !ahead.peek(Token![::]) => {
            let colon: TokenTree = ahead.parse()?;
            Err(mistake(
                colon,
                "expected `=`, found `:`",
                format!("write `{word} = ...`"),
            ))
        }
        _ => input.parse().map(Argument::Value),
    }
}

/// Lowercase words are kept for the macros, so that a new one never changes what old code means.
fn is_reserved(word: &Ident) -> bool {
    let word = word.to_string();
    word.contains(char::is_lowercase)
        && !word.contains(char::is_uppercase)
        && !["true", "false", "self"].contains(&word.as_str())
}
