//! The method that finds the starting values which the rules would throw away.
//! `pool_core::__private::start` has the probes.
//!
//! Nearly every type gets this method, so its shape is chosen to be quick to compile.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Expr;

use super::field::rule_value;
use super::place::{Reading, binding, place_in_this, read_this, under_allowed_lints};
use crate::common::tokens::local;
use crate::poolable::bounds::is_generic;
use crate::poolable::model::{Item, ResetField, Rule};
use crate::poolable::spelt::{as_nested, is_array_or_tuple, is_copy, is_literal_of};

/// The method `__find_lost`, if any field may be compared.
pub(super) fn method(item: &Item<'_>) -> Option<TokenStream> {
    let (this, lost) = (local("this"), local("lost"));
    let checks = read_this(item, |fields| checks(item, fields), quote!({}))?;
    Some(quote! {
        #[inline]
        fn __find_lost(#this: &Self, #lost: &mut __pool::LostValues) { #checks }
    })
}

/// The fields that are read, and the statements that read them. `None` if there are none.
fn checks<'a>(item: &Item<'_>, fields: &'a [ResetField<'a>]) -> Option<Reading<'a>> {
    let lost = local("lost");
    let (mut read, mut names, mut tests) = (Vec::new(), Vec::new(), Vec::new());
    let mut nested = TokenStream::new();
    for field in fields {
        if let Rule::Nested { .. } = field.rule {
            let (rule, value, name) = (as_nested(&field.ty), borrow(item, field), field.name());
            let find = quote!(#rule::find_lost(#value, #name, #lost););
            nested.extend(under_allowed_lints(field, find));
        } else if let Some(is_lost) = is_lost(item, field) {
            let allowed = &field.allowed;
            names.push(field.name());
            tests.push(quote!(#allowed #is_lost));
        } else {
            continue;
        }
        read.push(field);
    }
    read.first()?;
    let names = names.join(" ");
    let report = (!tests.is_empty()).then(|| quote!(__pool::report(#lost, #names, [#(#tests),*]);));
    Some((read, quote!(#report #nested)))
}

/// The test that suits the field's rule, if it is compared.
fn is_lost(item: &Item<'_>, field: &ResetField<'_>) -> Option<TokenStream> {
    let ty = &field.ty;
    let method = match &field.rule {
        // Each spawn gives the value, so what is there at first only holds its place.
        _ if field.required.is_some() => return None,
        // A packed field must be copied out, so its type must be known to allow that.
        _ if item.is_packed() && !is_copy(ty) => return None,
        Rule::Plain if is_generic(item, ty) => quote!(__lost_to_blank()),
        Rule::Plain => quote!(__lost_to_default()),
        Rule::Value(value) if is_probed(field, value) => {
            let value = rule_value(item, field, value);
            quote!(__lost_to(|| #value))
        }
        Rule::Value(value) if is_literal_of(value, ty) => {
            let field = place_in_this(field);
            return Some(quote!(__pool::lost_to_literal(#field, #value)));
        }
        Rule::Text(text) => quote!(__lost_to(|| <#ty as __pool::TextRule>::from_text(#text))),
        Rule::Keep | Rule::Value(_) | Rule::Computed(_) | Rule::Template => return None,
        Rule::Clear { .. } | Rule::Nested { .. } | Rule::With(_) => return None,
        Rule::Dropped | Rule::Refused => return None,
    };
    let value = borrow(item, field);
    Some(quote!(__pool::Start(#value).#method))
}

/// Whether the field's `value` is a constant that a probe is given, and that may be of a wrong type.
pub(super) fn is_probed(field: &ResetField<'_>, value: &Expr) -> bool {
    matches!(field.rule, Rule::Value(_))
        && field.required.is_none()
        && !is_array_or_tuple(&field.ty)
        && !is_literal_of(value, &field.ty)
}

fn borrow(item: &Item<'_>, field: &ResetField<'_>) -> TokenStream {
    if field.variant.is_some() {
        return binding("field", field).into_token_stream();
    }
    let field = place_in_this(field);
    match item.is_packed() {
        true => quote!(&{ #field }),
        false => quote!(&#field),
    }
}
