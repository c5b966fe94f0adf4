//! The code for `max_bytes`, and the `retained_bytes` that it relies on.
//! `pool_core::__private::bytes` has the traits.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Expr;

use super::place::{Reading, assign, place, place_in_this, probe, read_this};
use crate::common::tokens::local;
use crate::poolable::model::{Item, Limit, ResetField, Rule};
use crate::poolable::spelt::{as_nested, may_be_collection};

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
    let this = local("this");
    let total = read_this(item, |fields| total(item, fields), quote!(0))?;
    Some(quote! {
        #[inline]
        fn retained_bytes(#this: &mut Self) -> __pool::usize { #total }
    })
}

/// The fields that may count, and the sum of their bytes. `None` if there are none.
fn total<'a>(item: &Item<'_>, fields: &'a [ResetField<'a>]) -> Option<Reading<'a>> {
    let each = fields.iter().filter_map(|field| {
        let (allowed, bytes) = (&field.allowed, measure(item, field)?);
        Some((field, quote!(#allowed #bytes)))
    });
    let (measured, bytes): (Vec<_>, Vec<_>) = each.unzip();
    let total = match &bytes[..] {
        [] => return None,
        [only] => quote!({ #only }),
        _ => quote!(__pool::total([#(#bytes),*])),
    };
    Some((measured, total))
}

/// The bytes that the field holds, unless it is known to count 0.
fn measure(item: &Item<'_>, field: &ResetField<'_>) -> Option<TokenStream> {
    let method = match &field.rule {
        // A packed field cannot be borrowed.
        _ if item.is_packed() => return None,
        Rule::Nested { .. }
        | Rule::Clear {
            limit: Some(Limit::MaxBytes(_)),
            ..
        } => {
            return Some(by_poolable(field, &place_in_this(field)));
        }
        Rule::Clear { .. } => "poolable_bytes",
        // A constant owns no heap.
        Rule::Value(_) if field.required.is_none() => return None,
        _ if !may_be_collection(&field.ty) => return None,
        Rule::Keep
        | Rule::Plain
        | Rule::Template
        | Rule::With(_)
        | Rule::Value(_)
        | Rule::Computed(_)
        | Rule::Text(_) => "collection_bytes",
        Rule::Dropped | Rule::Refused => return None,
    };
    let place = place_in_this(field);
    Some(probe(&field.ty, method, quote!(&mut #place)))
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
