//! `#[derive(Poolable)]`: parse → validate → expand. `common` does the parsing.

mod arguments;
pub(crate) mod attribute;
mod bounds;
mod expand;
mod hints;
mod model;
mod self_value;
mod spelt;
mod validate;
mod words;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Attribute;

use crate::common::errors::Errors;
use crate::common::host::in_editor;
use crate::common::input;

/// Expands even after a mistake, so that code which uses the type adds no errors of its own.
pub(crate) fn run(item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let stand_in = quote! { #[keep] (), };
    let Some(input) = input::read(item, stand_in, &mut errors) else {
        return errors.into_token_stream();
    };
    let hints = in_editor().then(|| hints::hints(&input));
    let model = validate::item(&input, &mut errors);
    let impls = expand::item(&model);
    quote!(#hints #errors #impls)
}

/// The path of `pool_core` that these attributes choose. The derive reports their mistakes.
fn crate_path(attrs: &[Attribute]) -> TokenStream {
    validate::options(attrs, &mut Errors::default()).krate
}
