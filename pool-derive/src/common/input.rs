//! Reads the type under a derive.

use proc_macro2::TokenStream;
use syn::{Attribute, DeriveInput, GenericParam};

use super::errors::Errors;
use super::host::in_editor;
use super::repair::repair;
use super::{depth, precedence};

pub(crate) struct Input {
    pub user: DeriveInput,
    /// Taken off its generic parameters, since they would mean nothing on an impl.
    pub on_parameters: Vec<Attribute>,
    /// The attributes of the parts that a repair dropped.
    pub orphans: Vec<Attribute>,
}

/// In an editor, a type that is half typed is [`repair`]ed with `stand_in`.
pub(crate) fn read(item: TokenStream, stand_in: TokenStream, errors: &mut Errors) -> Option<Input> {
    errors.take(depth::check(&item))?;
    let item = precedence::protect(item);
    let (mut user, orphans): (DeriveInput, _) = match errors.take(syn::parse2(item.clone())) {
        Some(user) => (user, Vec::new()),
        None => in_editor().then(|| repair(item, stand_in))??,
    };
    let on_parameters = user.generics.params.iter_mut().flat_map(|each| match each {
        GenericParam::Lifetime(parameter) => parameter.attrs.drain(..),
        GenericParam::Type(parameter) => parameter.attrs.drain(..),
        GenericParam::Const(parameter) => parameter.attrs.drain(..),
    });
    Some(Input {
        on_parameters: on_parameters.collect(),
        user,
        orphans,
    })
}
