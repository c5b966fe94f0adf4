//! Each field has exactly one rule, whichever derive reads it.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Field, Member};

use super::errors::mistake;
use super::spans::user_span;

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

pub(crate) fn second_rule(rule: impl ToTokens, member: &Member, fix: &str) -> syn::Error {
    let name = member.to_token_stream();
    mistake(rule, format!("field `{name}` has more than one rule"), fix)
}

/// A pattern for `Self` that lists every field, and so fails if an attribute macro below the derive
/// adds one that we never see.
pub(crate) fn exhaustive_pattern(
    name: &Ident,
    members: impl ExactSizeIterator<Item = Member>,
) -> TokenStream {
    // rustc names the missing field only if the pattern has the user's span. Lints would then object
    // to a bare `_`, and with no field, rustc's suggestions would land in the name.
    let span = match members.len() {
        0 => Span::call_site(),
        _ => user_span(name.span()),
    };
    let members = members.map(unlocated);
    let fields = quote!(#(#members: (_)),*);
    quote_spanned!(span=> Self { #fields })
}

/// A field's name in a pattern that must list every field. If one is missing, rustc suggests a `..`
/// after the last, which must not land in the user's declaration.
pub(crate) fn unlocated(mut member: Member) -> Member {
    match &mut member {
        Member::Named(name) => name.set_span(Span::call_site()),
        Member::Unnamed(index) => index.span = Span::call_site(),
    }
    member
}
