//! Each field has exactly one rule, whichever derive reads it.

use proc_macro2::Ident;
use quote::ToTokens;
use syn::{Attribute, Field, Member};

use super::errors::mistake;

/// "field `speed` has no `kind` rule, so `harm`", on the field's name, or else on its type.
pub(crate) fn no_rule(
    field: &Field,
    member: &Member,
    kind: &str,
    harm: &str,
    fixes: &str,
) -> syn::Error {
    let (name, at) = (member.to_token_stream(), field.ident.as_ref());
    let at = at.map_or_else(|| field.ty.to_token_stream(), Ident::to_token_stream);
    mistake(
        at,
        format!("field `{name}` has no {kind} rule, so {harm}"),
        fixes,
    )
}

pub(crate) fn second_rule(attr: &Attribute, member: &Member, fix: &str) -> syn::Error {
    let name = member.to_token_stream();
    mistake(
        &attr.meta,
        format!("field `{name}` has more than one rule"),
        fix,
    )
}
