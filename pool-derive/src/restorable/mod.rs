//! `#[derive(Restorable)]`: parse → validate → expand. `common` does the parsing.

mod expand;
mod hints;
mod model;
mod nested;
mod validate;
mod words;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::common::errors::Errors;
use crate::common::host::in_editor;
use crate::common::input;

/// Expands even after a mistake, so that code which uses the type adds no errors of its own.
pub(crate) fn run(item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Some(input) = input::read(item, TokenStream::new(), &mut errors) else {
        return errors.into_token_stream();
    };
    let model = validate::item(&input, &mut errors);
    let hints = in_editor().then(|| hints::hints(&input, &model.options.krate));
    let items = expand::item(&model);
    quote!(#hints #errors #items)
}
