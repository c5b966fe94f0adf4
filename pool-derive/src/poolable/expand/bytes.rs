//! The code for `max_bytes`, and the `retained_bytes` that it relies on.
//! `pool_core::__private::bytes` has the traits.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Expr};

use super::place::{assign, member, own_pattern, place, under_allowed_lints};
use super::spelt::{as_nested, is_collection, is_standard};
use crate::common::attrs::named;
use crate::common::tokens::{contains, is_word, local};
use crate::poolable::model::{Body, Item, Limit, ResetField, Rule};

/// What follows the field's `reset`: over `max` bytes, a default takes its place and is reset too.
pub(super) fn limit(field: &ResetField<'_>, max: &Expr, reset: &TokenStream) -> TokenStream {
    let (ty, limit) = (&field.ty, local("max_bytes"));
    let bytes = by_poolable(field, &place(field));
    let replace = assign(field, quote!(<#ty as __pool::LimitDefault>::value()));
    quote! {
        let #limit: __pool::usize = const { (#max) };
        if __pool::exceeds(#bytes, #limit) {
            #replace
            #reset
        }
    }
}

/// The method `retained_bytes`, if any field may count.
pub(super) fn method(item: &Item<'_>) -> Option<TokenStream> {
    let (this, total) = (local("this"), local("bytes"));
    let add = |field: &ResetField<'_>| {
        let bytes = measure(item, field)?;
        let code = quote!(#total = __pool::usize::saturating_add(#total, #bytes););
        Some(under_allowed_lints(field, code))
    };
    let sum = |fields: &[ResetField<'_>]| TokenStream::from_iter(fields.iter().filter_map(add));
    item.fields().find_map(add)?;
    let sums = match &item.body {
        Body::Struct(body) => sum(&body.fields),
        Body::Enum(body) => {
            let arms = body.variants.iter().filter_map(|variant| {
                let (pattern, sum) = (own_pattern(variant), sum(&variant.fields));
                (!sum.is_empty()).then(|| quote!(#pattern => { #sum }))
            });
            quote!(match *#this { #(#arms)* _ => {} })
        }
        Body::Refused => return None,
    };
    Some(quote! {
        #[inline]
        fn retained_bytes(#this: &mut Self) -> __pool::usize {
            use __pool::CountsNothing as _;
            let mut #total = 0;
            #sums
            #total
        }
    })
}

/// The bytes that the field holds, unless it is known to count 0.
fn measure(item: &Item<'_>, field: &ResetField<'_>) -> Option<TokenStream> {
    let (this, member) = (local("this"), member(field));
    let place = match field.variant {
        Some(_) => place(field),
        None => quote!(#this.#member),
    };
    let may_count = match &field.rule {
        // A packed field cannot be borrowed.
        _ if item.is_packed() => false,
        Rule::Nested { .. }
        | Rule::Clear {
            limit: Some(Limit::MaxBytes(_)),
            ..
        } => {
            return Some(by_poolable(field, &place));
        }
        Rule::Plain | Rule::Text(_) | Rule::Template | Rule::Clear { .. } | Rule::With(_) => {
            !is_standard(&field.ty)
        }
        // The reset does not read these, so a measure would silence rustc's "never read".
        Rule::Keep | Rule::Value(_) => {
            is_collection(&field.ty)
                && ![&item.user.attrs[..], field.attrs]
                    .into_iter()
                    .any(expects_dead_code)
        }
        Rule::Dropped | Rule::Refused => false,
    };
    may_count.then(|| quote!(__pool::Measure(&mut #place).__bytes_of_field()))
}

/// The measure of a field that must be `Poolable`, through the trait whose error suits its rule.
fn by_poolable(field: &ResetField<'_>, place: &TokenStream) -> TokenStream {
    let ty = &field.ty;
    let rule = match field.rule {
        Rule::Nested { .. } => as_nested(ty),
        _ => quote!(<#ty as __pool::MaxBytesRule>),
    };
    quote!(#rule::retained_bytes(&mut #place))
}

/// An `#[expect]` that goes unmet is a warning.
fn expects_dead_code(attrs: &[Attribute]) -> bool {
    let is_lint = |token: &_| is_word(token, "dead_code") || is_word(token, "unused");
    named(attrs, &["expect"]).any(|attr| contains(attr, &is_lint))
}
