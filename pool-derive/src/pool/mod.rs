//! `pool!`: parse → validate → expand.

mod editor;
mod expand;
mod model;
mod parse;
mod validate;
mod words;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};

use self::editor::Outline;
use crate::common::errors::Errors;
use crate::common::host::in_editor;
use crate::common::{depth, precedence};

/// Expands even after a mistake, so that code which uses the pool adds no errors of its own.
pub(crate) fn run(tokens: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    if errors.take(depth::check(&tokens)).is_none() {
        // Valid both as an item and as a value.
        return errors.into_token_stream();
    }
    let tokens = precedence::protect(tokens);
    let is_value = parse::is_value(&tokens);
    let expand = if is_value { value } else { declarations };
    let mut code = expand(tokens.clone(), &mut errors);
    if !in_editor() {
        return if is_value {
            quote!({ #errors #code })
        } else {
            quote!(#errors #code)
        };
    }

    let outlines = editor::outlines(&tokens);
    if errors.count() > 0 {
        let repaired = outlines.iter().map(Outline::repaired);
        code = repaired
            .map(|pool| expand(pool, &mut Errors::default()))
            .collect();
    }
    let hints = outlines.iter().map(editor::hints);
    if is_value {
        quote!({ #(#hints)* #errors { #code } })
    } else {
        quote!(const _: () = { #(#hints)* }; #errors #code)
    }
}

fn value(tokens: TokenStream, errors: &mut Errors) -> TokenStream {
    let body = (|input: ParseStream<'_>| parse::value(input, errors)).parse2(tokens);
    let pool = errors
        .take(body)
        .map(|body| validate::pool(body, None, errors));
    pool.iter().map(expand::value).collect()
}

fn declarations(tokens: TokenStream, errors: &mut Errors) -> TokenStream {
    let found = (|input: ParseStream<'_>| parse::declarations(input, errors)).parse2(tokens);
    let found = errors.take(found).unwrap_or_default();
    let pools = validate::declarations(found, errors);
    let declare = |(head, pool): &_| expand::declaration(head, pool);
    pools.iter().map(declare).collect()
}
