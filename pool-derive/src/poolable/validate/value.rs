//! The user's code inside a rule.

use quote::ToTokens;
use syn::Expr;

use super::calls::calls_something;
use crate::common::errors::mistake;
use crate::common::tokens::{string_literal, unwrap};
use crate::poolable::model::Rule;
use crate::poolable::self_value;

/// The rule that sets a field to `value`.
pub(super) fn rule(value: &Expr) -> syn::Result<Rule> {
    Ok(match string_literal(value) {
        Some(text) => Rule::Text(text.clone()),
        None if calls_something(value.to_token_stream()) => Rule::Computed(without_self(value)?),
        None => Rule::Value(without_self(value)?),
    })
}

/// The same for `parked = value`. No life sees it, so none begins by computing it.
pub(super) fn parked(value: &Expr) -> syn::Result<Rule> {
    Ok(match rule(value)? {
        Rule::Computed(value) => Rule::Value(value),
        rule => rule,
    })
}

/// The code after `word =`, where a string makes no sense.
pub(super) fn code(word: &syn::Ident, value: &Expr) -> syn::Result<Expr> {
    match string_literal(value) {
        Some(text) => Err(mistake(
            text,
            format!("`{word}` takes code, not a string"),
            format!("remove the quotes: `{word} = {}`", text.value()),
        )),
        None => without_self(value),
    }
}

fn without_self(value: &Expr) -> syn::Result<Expr> {
    match self_value::find(value.to_token_stream()) {
        Some(token) => Err(mistake(
            token,
            "a rule cannot read `self`: that would carry the last life into the next",
            "use a constant, or `#[reset(template)]` for a value that differs from pool to pool\n\
             to work it out from other fields, use `#[poolable(on_spawn = ...)]`",
        )),
        None => Ok(unwrap(value).clone()),
    }
}
