//! The hooks of a life that is spawned. `load.rs` has those of one that arrives whole.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;

use super::place::{assign, in_fields, place};
use super::{clear, field};
use crate::common::spans::{ends, user_span};
use crate::common::tokens::{contains, is_word, receiver};
use crate::poolable::model::{Item, ResetField, Rule};
use crate::poolable::spelt::as_nested;

#[derive(Clone, Copy)]
enum Hook {
    BeforeSpawn,
    Spawn,
    Despawn,
}

impl Hook {
    fn name(self) -> Ident {
        let name = match self {
            Self::BeforeSpawn => "before_spawn",
            Self::Spawn => "on_spawn",
            Self::Despawn => "on_despawn",
        };
        Ident::new(name, Span::call_site())
    }
}

/// Each hook in which the type or a field has anything to do.
pub(super) fn methods(item: &Item<'_>) -> TokenStream {
    let hooks = [Hook::BeforeSpawn, Hook::Spawn, Hook::Despawn].into_iter();
    hooks.filter_map(|which| hook(item, which)).collect()
}

fn hook(item: &Item<'_>, hook: Hook) -> Option<TokenStream> {
    let fields = in_fields(item, |field| forward(item, field, hook));
    let own = match hook {
        Hook::BeforeSpawn => None,
        Hook::Spawn => item.options.on_spawn.as_ref(),
        Hook::Despawn => item.options.on_despawn.as_ref(),
    };
    let calls = match (hook, own.map(|path| call(path, &hook.name()))) {
        (_, None) => fields?,
        (Hook::BeforeSpawn | Hook::Spawn, own) => quote!(#fields #own),
        (Hook::Despawn, own) => quote!(#own #fields),
    };
    Some(method(&hook.name(), own, calls))
}

/// The field's statement in its owner's `hook`, if it has one.
fn forward(item: &Item<'_>, field: &ResetField<'_>, hook: Hook) -> Option<TokenStream> {
    match (&field.rule, hook) {
        (Rule::Nested { .. }, _) => {
            let (nested, name, place) = (as_nested(&field.ty), hook.name(), place(field));
            Some(quote!(#nested::#name(&mut #place);))
        }
        (Rule::Clear { .. }, Hook::Despawn) => Some(clear::step(field, "despawn_elements")),
        (Rule::Computed(value), Hook::BeforeSpawn) => {
            Some(assign(field, field::rule_value(item, field, value)))
        }
        (Rule::Clear { .. } | Rule::Computed(_), _) => None,
        (Rule::Keep | Rule::Plain | Rule::Value(_) | Rule::Text(_), _) => None,
        (Rule::Template | Rule::With(_) | Rule::Dropped | Rule::Refused, _) => None,
    }
}

/// The method `name`, whose `body` calls the user's `own` hook, if there is one.
pub(super) fn method(name: &Ident, own: Option<&Expr>, body: TokenStream) -> TokenStream {
    // Without a method of that name, `Self::on_spawn` is this very function. The lint that catches
    // it only fires on a function with the user's span.
    let span = own.map_or_else(Span::call_site, |path| user_span(ends(path).0));
    let this = receiver();
    let function = quote_spanned!(span=> fn #name(&mut #this) { #body });
    let deny = own.map(|_| quote!(#[deny(unconditional_recursion)]));
    quote!(#[inline] #deny #function)
}

/// Calls the user's hook for the method `name`.
pub(super) fn call(path: &Expr, name: &Ident) -> TokenStream {
    let this = receiver();
    // The lint for a hook that calls itself fires only if every branch does.
    let may_be_itself = contains(path, &|token| is_word(token, &name.to_string()));
    let recursion = may_be_itself.then(|| quote!(__pool::Poolable::#name(#this);));
    field::call_path(path, &this, recursion)
}
