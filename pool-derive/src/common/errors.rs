//! Collects mistakes, so that one build reports them all.

use std::fmt::Display;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote_spanned};

use super::spans::ends;

/// An error on `tokens` that says what is wrong and, a line each, how to fix it.
pub(crate) fn mistake(
    tokens: impl ToTokens,
    problem: impl Display,
    fixes: impl Display,
) -> syn::Error {
    let fixes = fixes.to_string().replace('\n', "\nhelp: ");
    syn::Error::new_spanned(tokens, format!("{problem}\nhelp: {fixes}"))
}

pub(crate) fn given_twice(option: &Ident) -> syn::Error {
    mistake(
        option,
        format!("`{option}` is given twice"),
        "remove one of them",
    )
}

#[derive(Default)]
pub(crate) struct Errors(Vec<syn::Error>);

impl Errors {
    pub(crate) fn add(
        &mut self,
        tokens: impl ToTokens,
        problem: impl Display,
        fixes: impl Display,
    ) {
        self.push(mistake(tokens, problem, fixes));
    }

    pub(crate) fn push(&mut self, error: syn::Error) {
        self.0.push(error);
    }

    /// The value, or `None` once its error is recorded.
    pub(crate) fn take<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.0.extend(error)).ok()
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }
}

/// Valid as items, and as the end of a block, where it silences the uses of the block's value.
impl ToTokens for Errors {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        for error in &self.0 {
            // syn writes `::core::` with the user's span, which edition 2015 cannot resolve.
            let (start, end) = ends(error.to_compile_error());
            let message = error.to_string();
            tokens.extend(quote_spanned!(start=> compile_error!));
            tokens.extend(quote_spanned!(end=> { #message }));
        }
    }
}
