//! The impl of `Poolable`: the reset, the hooks and the constants.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;

use super::field::{self, Hook};
use super::place::{construct, for_each_field, own_pattern};
use super::{bytes, header, start};
use crate::common::fields::exhaustive_pattern;
use crate::common::spans::{ends, user_span};
use crate::common::tokens::{contains, is_word, local, receiver};
use crate::poolable::bounds::{Trait, is_recursive, where_clause};
use crate::poolable::model::{Body, Item, ResetField, Rule};
use crate::poolable::spelt::as_nested;

pub(super) fn implement(item: &Item<'_>) -> TokenStream {
    let (this, template) = (receiver(), local("template"));
    let bounds = where_clause(item, Trait::Poolable);
    let poolable = header(item, quote!(__pool::Poolable));
    let rules = rules(item);
    let hooks = [
        Hook::BeforeSpawn,
        Hook::Spawn,
        Hook::SpawnLoaded,
        Hook::Despawn,
    ]
    .map(|which| hook(item, which));
    let (retained_bytes, find_lost) = (bytes::method(item), start::method(item));
    let methods = quote!(#(#hooks)* #retained_bytes #find_lost);
    let needs_args = item.fields().any(|field| field.required.is_some());
    let needs_args = needs_args.then(|| quote! { const NEEDS_ARGS: __pool::bool = true; });
    let is_computed = |rule: &Rule| matches!(rule, Rule::Computed(_));
    let computes = flag(item, quote!(HAS_BEFORE_SPAWN), is_computed).unwrap_or(quote!(false));
    let constants = quote!(#needs_args const __HAS_BEFORE_SPAWN: __pool::bool = #computes;);

    let is_template = |rule: &Rule| matches!(rule, Rule::Template);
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

/// The value of a constant that is true if a rule `sets` it, or a nested field's `constant` is true.
/// `None` if neither can be.
fn flag(item: &Item<'_>, constant: TokenStream, sets: fn(&Rule) -> bool) -> Option<TokenStream> {
    let mut nested = Vec::new();
    for field in item.fields() {
        match field.rule {
            // To ask a field that leads back here would be a cycle, and `true` costs only an extra
            // object or call. An enum can lead back through types that we cannot see.
            Rule::Nested { .. } if field.variant.is_some() || is_recursive(item, &field.ty) => {
                return Some(quote!(true));
            }
            Rule::Nested { .. } => nested.push(field),
            _ if sets(&field.rule) => return Some(quote!(true)),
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

/// The hook's method, if the type or a field has anything to do in it.
fn hook(item: &Item<'_>, hook: Hook) -> Option<TokenStream> {
    let forward = |field: &ResetField<'_>| field::forward_hook(item, field, hook);
    let forwards = item.fields().any(|field| forward(field).is_some());
    let fields = forwards.then(|| for_each_field(item, |field| forward(field).unwrap_or_default()));
    let own = match hook {
        Hook::BeforeSpawn => None,
        Hook::Spawn | Hook::SpawnLoaded => item.options.on_spawn.as_ref(),
        Hook::Despawn => item.options.on_despawn.as_ref(),
    };
    let calls = match (hook, own.map(|path| call_hook(path, hook))) {
        (_, None) => fields?,
        (Hook::BeforeSpawn | Hook::Spawn | Hook::SpawnLoaded, own) => quote!(#fields #own),
        (Hook::Despawn, own) => quote!(#own #fields),
    };
    // Without a method of that name, `Self::on_spawn` is this very function. The lint that catches
    // it only fires on a function with the user's span.
    let span = own.map_or_else(Span::call_site, |path| user_span(ends(path).0));
    let (name, this) = (hook.name(), receiver());
    let function = quote_spanned!(span=> fn #name(&mut #this) { #calls });
    let deny = own.map(|_| quote!(#[deny(unconditional_recursion)]));
    Some(quote!(#[inline] #deny #function))
}

fn call_hook(path: &Expr, hook: Hook) -> TokenStream {
    let (name, this) = (hook.name(), receiver());
    // The lint for a hook that calls itself fires only if every branch does.
    let may_be_itself = contains(path, &|token| is_word(token, &name.to_string()));
    let recursion = may_be_itself.then(|| quote!(__pool::Poolable::#name(#this);));
    field::call_path(path, &this, recursion)
}
