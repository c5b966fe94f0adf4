//! Writes the impls. Nothing here can fail.
//!
//! Every path starts at `__pool`, an import of `pool_core::__private`, so that it resolves
//! whatever the user's scope holds, and with a span from any edition.

mod args;
mod bytes;
mod clear;
mod clone;
mod field;
mod hooks;
mod load;
mod place;
mod poolable;
mod start;

use proc_macro2::TokenStream;
use quote::quote;

use super::bounds::{Trait, is_generic, where_clause};
use super::model::{Body, Item, ResetField};
use crate::common::attrs::allowed_lints;
use crate::common::spans::macro_ident;

pub(super) fn item(item: &Item<'_>) -> TokenStream {
    let krate = &item.options.krate;
    let allowed = allowed_in_impls(item);
    let poolable = poolable::implement(item);
    let clears = clear::check(item);
    let swap_packed = load::swap_packed(item);
    let default = item.options.default.as_ref().map(|_| default(item));
    let clone = item.options.clone.as_ref().map(|_| clone::implement(item));
    let (args, spawn_args) = args::declare_and_implement(item).unzip();
    // Lets plain `#[reset]` spot a field of this type. A refused type has no rules to skip.
    let marker = (!matches!(item.body, Body::Refused)).then(|| {
        let header = header(item, quote!(__pool::Derived));
        let written = &item.user.generics.where_clause;
        quote!(#[doc(hidden)] #header #written {})
    });
    quote! {
        #args
        #allowed
        const _: () = {
            use #krate::__private as __pool;
            use __pool::{AnyStart as _, ComparedStart as _, Fallback as _};
            #poolable
            #clears
            #swap_packed
            #spawn_args
            #default
            #clone
            #marker
        };
    }
}

/// What the type allows, and what a field allows if its type may be copied into a `where` clause.
fn allowed_in_impls(item: &Item<'_>) -> TokenStream {
    let mut allowed = allowed_lints(&item.user.attrs);
    let is_bounded =
        |field: &&ResetField<'_>| field.required.is_some() || is_generic(item, &field.ty);
    for field in item.fields().filter(is_bounded) {
        allowed.extend(field.allowed.clone());
    }
    allowed
}

fn header(item: &Item<'_>, implementing: TokenStream) -> TokenStream {
    let name = macro_ident(&item.user.ident);
    let (parameters, arguments, _) = item.user.generics.split_for_impl();
    quote!(#[automatically_derived] impl #parameters #implementing for #name #arguments)
}

fn default(item: &Item<'_>) -> TokenStream {
    let header = header(item, quote!(::core::default::Default));
    let bounds = where_clause(item, Trait::Default);
    let initialize = |field: &_| field::initialize(item, field, false);
    let body = match (&item.body, item.start_variant()) {
        (Body::Struct(body), _) => place::construct(None, &body.fields, initialize),
        (_, Some(start)) => place::construct(Some(start.name), &start.fields, initialize),
        (_, None) => quote!(__pool::already_reported()),
    };
    quote! {
        #header #bounds {
            #[inline]
            fn default() -> Self { #body }
        }
    }
}
