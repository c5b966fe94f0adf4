//! `#[poolable(clone)]`: `Clone`, with a `clone_from` that reuses each field's buffers.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::header;
use super::place::{binding, construct, member, own_pattern, pattern, place, under_allowed_lints};
use crate::common::tokens::{local, receiver};
use crate::poolable::bounds::clone_where_clause;
use crate::poolable::model::{Body, Enum, Item, ResetField, Struct};

pub(super) fn implement(item: &Item<'_>) -> TokenStream {
    let header = header(item, quote!(::core::clone::Clone));
    let bounds = clone_where_clause(item);
    let (this, source) = (receiver(), local("source"));
    let (clone, clone_from) = match &item.body {
        Body::Struct(body) => struct_methods(body),
        Body::Enum(body) => enum_methods(body),
        Body::Refused => (quote!(__pool::already_reported()), None),
    };
    let clone_from = clone_from.map(|body| {
        quote! {
            #[inline]
            fn clone_from(&mut #this, #source: &Self) { #body }
        }
    });
    quote! {
        #header #bounds {
            #[inline]
            fn clone(&#this) -> Self { #clone }
            #clone_from
        }
    }
}

fn struct_methods(body: &Struct<'_>) -> (TokenStream, Option<TokenStream>) {
    let clone = construct(None, &body.fields, |field| {
        let place = place(field);
        // A packed field cannot be borrowed, so it is copied out, as `#[derive(Clone)]` does.
        if body.packed {
            clone_field(field, quote!(&{ #place }))
        } else {
            clone_field(field, quote!(&#place))
        }
    });
    let clone_from = body.fields.iter().map(|field| {
        let (source, member) = (local("source"), member(field));
        clone_field_from(field, quote!(&#source.#member))
    });
    (clone, (!body.packed).then(|| clone_from.collect()))
}

fn enum_methods(body: &Enum<'_>) -> (TokenStream, Option<TokenStream>) {
    let (this, source) = (receiver(), local("source"));
    let (mut clone, mut clone_from) = (Vec::new(), Vec::new());
    for variant in &body.variants {
        let original = |field: &ResetField<'_>| binding("source", field).into_token_stream();
        let own = own_pattern(variant);
        let other = pattern(variant, &quote!(ref), "source");
        let copy = construct(Some(variant.name), &variant.fields, |field| {
            clone_field(field, original(field))
        });
        clone.push(quote!(#other => #copy,));
        let fields = variant.fields.iter();
        let fields = fields.map(|field| clone_field_from(field, original(field)));
        clone_from.push(quote!((&mut #own, &#other) => { #(#fields)* }));
    }
    let clone_from = quote! {
        match (&mut *#this, #source) {
            #(#clone_from)*
            _ => *#this = ::core::clone::Clone::clone(#source),
        }
    };
    (quote!(match *#this { #(#clone)* }), Some(clone_from))
}

fn clone_field(field: &ResetField<'_>, original: TokenStream) -> TokenStream {
    let ty = &field.ty;
    quote!(<#ty as __pool::CloneField>::copy(#original))
}

fn clone_field_from(field: &ResetField<'_>, original: TokenStream) -> TokenStream {
    let (ty, place) = (&field.ty, place(field));
    let code = quote!(<#ty as __pool::CloneField>::copy_from(&mut #place, #original););
    under_allowed_lints(field, code)
}
