//! The impl of `Poolable`: the reset and the constants, with the other methods from their modules.

use proc_macro2::TokenStream;
use quote::quote;

use super::place::{construct, for_each_field, own_pattern};
use super::{bytes, field, header, hooks, load, start};
use crate::common::fields::exhaustive_pattern;
use crate::common::tokens::{local, receiver};
use crate::poolable::bounds::{Trait, is_recursive, where_clause};
use crate::poolable::model::{Body, Item, ResetField, Rule};
use crate::poolable::spelt::{as_nested, is_plain_data};

pub(super) fn implement(item: &Item<'_>) -> TokenStream {
    let (this, template) = (receiver(), local("template"));
    let bounds = where_clause(item, Trait::Poolable);
    let poolable = header(item, quote!(__pool::Poolable));
    let rules = rules(item);
    let (hooks, loads) = (hooks::methods(item), load::methods(item));
    let (retained_bytes, find_lost) = (bytes::method(item), start::method(item));
    let methods = quote!(#hooks #loads #retained_bytes #find_lost);
    let needs_args = item.fields().any(|field| field.required.is_some());
    let needs_args = needs_args.then(|| quote! { const NEEDS_ARGS: __pool::bool = true; });
    let is_computed = |field: &ResetField<'_>| matches!(field.rule, Rule::Computed(_));
    let computes = flag(item, quote!(HAS_BEFORE_SPAWN), is_computed).unwrap_or(quote!(false));
    let skips = flag(item, quote!(HAS_SKIPPED), |field| field.skipped.is_some())
        .map(|skips| quote! { const __HAS_SKIPPED: __pool::bool = #skips; });
    let keeps =
        keeps_state(item).map(|keeps| quote! { const __KEEPS_STATE: __pool::bool = #keeps; });
    let constants =
        quote!(#needs_args #skips #keeps const __HAS_BEFORE_SPAWN: __pool::bool = #computes;);

    let is_template = |field: &ResetField<'_>| matches!(field.rule, Rule::Template);
    let Some(uses_template) = flag(item, quote!(USES_TEMPLATE), is_template) else {
        return quote! {
            #poolable #bounds {
                #constants
                #[inline]
                fn reset(&mut #this) { #rules }
                #methods
            }
        };
    };
    // One body serves both resets, so that a `static` or a mistake in a rule exists once.
    let shared = header(item, quote!(__pool::Rules));
    quote! {
        #poolable #bounds {
            const USES_TEMPLATE: __pool::bool = #uses_template;
            #constants
            #[inline]
            fn reset(&mut #this) {
                __pool::Rules::apply_rules(#this, __pool::None);
            }
            #[inline]
            fn reset_from(&mut #this, #template: &Self) {
                __pool::Rules::apply_rules(#this, __pool::Some(#template));
            }
            #methods
        }
        #[doc(hidden)]
        #shared #bounds {
            #[inline(always)]
            fn apply_rules(&mut #this, #template: __pool::Option<&Self>) { #rules }
        }
    }
}

fn rules(item: &Item<'_>) -> TokenStream {
    let this = receiver();
    let reset = |field: &ResetField<'_>| field::reset(item, field);
    match (&item.body, item.start_variant()) {
        (Body::Struct(body), _) => {
            let members = body.fields.iter().map(|field| field.member.clone());
            let pattern = exhaustive_pattern(&item.user.ident, members);
            let rules = for_each_field(item, reset);
            quote! {
                let #pattern = *#this;
                #rules
            }
        }
        (_, Some(start)) => {
            let (pattern, rules) = (own_pattern(start), start.fields.iter().map(reset));
            let initialize = |field: &_| field::initialize(item, field, true);
            let new = construct(Some(start.name), &start.fields, initialize);
            quote! {
                match *#this {
                    #pattern => { #(#rules)* }
                    _ => *#this = #new,
                }
            }
        }
        (_, None) => for_each_field(item, reset),
    }
}

/// The value of `__KEEPS_STATE`, unless that is surely the trait's `true`.
fn keeps_state(item: &Item<'_>) -> Option<TokenStream> {
    let keeps = |field: &ResetField<'_>| match field.rule {
        Rule::Keep | Rule::With(_) | Rule::Clear { .. } | Rule::Computed(_) | Rule::Refused => true,
        // The type's own `clone_from` may keep something.
        Rule::Template => !is_plain_data(&field.ty),
        Rule::Plain | Rule::Value(_) | Rule::Text(_) | Rule::Nested { .. } | Rule::Dropped => false,
    };
    if item.options.keep_variant.is_some() || item.fields().any(keeps) {
        return None;
    }
    Some(flag(item, quote!(KEEPS_STATE), |_| false).unwrap_or(quote!(false)))
}

/// The value of a constant that is true if a field `sets` it, or a nested field's `constant` is true.
/// `None` if neither can be.
fn flag(
    item: &Item<'_>,
    constant: TokenStream,
    sets: fn(&ResetField<'_>) -> bool,
) -> Option<TokenStream> {
    let mut nested = Vec::new();
    for field in item.fields() {
        match field.rule {
            _ if sets(field) => return Some(quote!(true)),
            // To ask a field that leads back here would be a cycle, and `true` costs only an extra
            // object or call. An enum can lead back through types that we cannot see.
            Rule::Nested { .. } if field.variant.is_some() || is_recursive(item, &field.ty) => {
                return Some(quote!(true));
            }
            Rule::Nested { .. } => nested.push(field),
            _ => {}
        }
    }
    let flags = nested.iter().map(|ResetField { allowed, ty, .. }| {
        let nested = as_nested(ty);
        quote!(#allowed #nested::#constant)
    });
    // A list, since a long chain of `||` would nest as deeply as it is long.
    (!nested.is_empty()).then(|| quote!(__pool::any(&[#(#flags),*])))
}
