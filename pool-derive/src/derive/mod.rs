//! `#[derive(Poolable)]`: parse → validate → expand.

mod bounds;
mod editor;
mod expand;
mod generics;
mod model;
mod parse;
mod self_value;
mod validate;
mod words;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, DeriveInput};

pub(crate) use self::parse::reads_as_rule;
use crate::common::errors::Errors;
use crate::common::host::in_editor;
use crate::common::{depth, precedence};

/// Expands even after a mistake, so that code which uses the type adds no errors of its own.
pub(crate) fn run(item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    if errors.take(depth::check(&item)).is_none() {
        return errors.into_token_stream();
    }
    let item = precedence::protect(item);
    let parsed = errors.take::<DeriveInput>(syn::parse2(item.clone()));
    let whole = parsed.map(|input| (input, Vec::new()));
    let Some((input, orphans)) = whole.or_else(|| in_editor().then(|| editor::repair(item))?)
    else {
        return errors.into_token_stream();
    };
    let hints = in_editor().then(|| editor::hints(&input, &orphans));
    let model = validate::item(&input, &mut errors);
    let impls = expand::item(&model);
    quote!(#hints #errors #impls)
}

/// The path of `pool_core` that these attributes choose. The derive reports their mistakes.
pub(crate) fn crate_path(attrs: &[Attribute]) -> TokenStream {
    validate::options(attrs, &mut Errors::default()).crate_path()
}
