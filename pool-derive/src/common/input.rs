//! Reads the type under a derive.

use proc_macro2::TokenStream;
use syn::{Attribute, DeriveInput};

use super::errors::Errors;
use super::host::in_editor;
use super::repair::repair;
use super::{depth, precedence};

/// The type. In an editor, one that is half typed is [`repair`]ed with `stand_in`, and comes with
/// the attributes of the parts that were dropped.
pub(crate) fn read(
    item: TokenStream,
    stand_in: TokenStream,
    errors: &mut Errors,
) -> Option<(DeriveInput, Vec<Attribute>)> {
    errors.take(depth::check(&item))?;
    let item = precedence::protect(item);
    match errors.take(syn::parse2(item.clone())) {
        Some(input) => Some((input, Vec::new())),
        None if in_editor() => repair(item, stand_in),
        None => None,
    }
}
