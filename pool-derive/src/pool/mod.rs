//! `pool!`: parse → validate → expand.

mod expand;
mod model;
mod parse;
mod validate;
mod words;

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};

use crate::common::errors::Errors;
use crate::common::precedence;

/// Expands even after a mistake, so that code which uses the pool adds no errors of its own.
pub(crate) fn run(tokens: TokenStream) -> TokenStream {
    let tokens = precedence::protect(tokens);
    if parse::is_value(&tokens) {
        value(tokens)
    } else {
        declarations(tokens)
    }
}

fn value(tokens: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let body = (|input: ParseStream<'_>| parse::value(input, &mut errors)).parse2(tokens);
    let Some(body) = errors.take(body) else {
        return quote!({ #errors });
    };
    let value = expand::value(&validate::pool(body, None, &mut errors));
    quote!({ #errors #value })
}

fn declarations(tokens: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let found = (|input: ParseStream<'_>| parse::declarations(input, &mut errors)).parse2(tokens);
    let found = errors.take(found).unwrap_or_default();
    let pools = validate::declarations(found, &mut errors);
    let items = pools
        .iter()
        .map(|(head, pool)| expand::declaration(head, pool));
    quote!(#errors #(#items)*)
}
