//! What a load needs: its hook, its checks, and a way to leave the skipped fields alone.
//! `pool_core::poolable::load` explains how the checks stop only a build that names the load.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;

use super::place::{
    binding, in_fields, member, own_pattern, pattern, place, probe, span, under_allowed_lints,
};
use super::{header, hooks};
use crate::common::generics::written_predicates;
use crate::common::precedence::enclosed;
use crate::common::spans::{ends, macro_span, user_span};
use crate::common::tokens::{local, receiver};
use crate::poolable::bounds::erase_lifetimes;
use crate::poolable::model::{Body, Item, LoadHook, ResetField, Rule, Skipped};
use crate::poolable::spelt::{as_nested, is_marker};

/// Each of the trait's items for a load that the type needs.
pub(super) fn methods(item: &Item<'_>) -> TokenStream {
    let if_skipped = if_skipped(item);
    let begin_loaded = begin_loaded(item, if_skipped.is_some());
    let (hook, swap) = (hook(item, begin_loaded.is_some()), swap_skipped(item));
    quote!(#if_skipped #hook #begin_loaded #swap)
}

/// The method `on_spawn_loaded`.
fn hook(item: &Item<'_>, has_begin_loaded: bool) -> Option<TokenStream> {
    let (this, name) = (receiver(), hook_name("on_spawn_loaded"));
    let (own, body) = match &item.options.on_spawn_loaded {
        // Written out, so that rustc sees it if the hook is this very method.
        Some(LoadHook::Call(path)) => {
            let forwards = forwards(item, quote!(__pool::Unseen));
            let call = hooks::call(path, &name);
            (Some(&**path), quote!(#forwards #call))
        }
        _ if has_begin_loaded => (
            None,
            quote!(__pool::Poolable::__begin_loaded::<__pool::Unseen>(#this);),
        ),
        // The trait's own would call `on_spawn`.
        _ if item.options.on_spawn.is_some() => (None, TokenStream::new()),
        _ => return None,
    };
    Some(hooks::method(&name, own, body))
}

/// The method `__begin_loaded`, if it has more to do than the trait's own, which calls the hook.
fn begin_loaded(item: &Item<'_>, has_if_skipped: bool) -> Option<TokenStream> {
    let (this, options) = (receiver(), &item.options);
    let call = |path, name| Some(hooks::call(path, &hook_name(name)));
    let (refusal, own) = match (&options.on_spawn_loaded, &options.on_spawn) {
        (Some(LoadHook::Call(path)), _) => (None, call(path, "on_spawn_loaded")),
        (None, Some(path)) => (Some(refuse_load(item, path)), call(path, "on_spawn")),
        (Some(LoadHook::Skip) | None, _) => (None, None),
    };
    let (losses, forwards) = (refuse_losses(item), forwards(item, quote!(__Load)));
    let check = has_if_skipped.then(|| quote!(__pool::refuse_if_skipped::<__Load, Self>();));
    (refusal.is_some() || forwards.is_some() || !losses.is_empty()).then(|| {
        quote! {
            #[inline]
            fn __begin_loaded<__Load: __pool::Load>(&mut #this) { #check #losses #refusal #forwards #own }
        }
    })
}

fn hook_name(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

fn forwards(item: &Item<'_>, load: TokenStream) -> Option<TokenStream> {
    in_fields(item, |field| forward(field, &load))
}

/// The field's statement when its owner arrives by `load`, if it has one.
fn forward(field: &ResetField<'_>, load: &TokenStream) -> Option<TokenStream> {
    let (ty, place) = (&field.ty, place(field));
    match (&field.rule, field.skipped) {
        (Rule::Nested { .. }, None) => {
            let nested = as_nested(ty);
            Some(quote!(#nested::begin_loaded::<#load>(&mut #place);))
        }
        (Rule::Nested { .. }, Some(Skipped { has_own_default })) => {
            let nested = as_nested(ty);
            Some(quote!(#nested::begin_skipped::<#load>(&mut #place, #has_own_default);))
        }
        (Rule::Clear { .. }, skipped) => {
            let load = match skipped {
                Some(_) => quote!(<#load as __pool::Load>::Skipped),
                None => load.clone(),
            };
            Some(quote_spanned! {user_span(ends(ty).0)=>
                __pool::Probe::<#ty>::spawn_loaded_elements::<#load>(&mut #place);
            })
        }
        (Rule::Keep | Rule::Plain | Rule::Value(_) | Rule::Computed(_) | Rule::Text(_), _) => None,
        (Rule::Template | Rule::With(_) | Rule::Dropped | Rule::Refused, _) => None,
    }
}

fn refuse_load(item: &Item<'_>, on_spawn: &Expr) -> TokenStream {
    let message = format!(
        "`{}` is loaded, by `restore_with_hooks` or `decode`, and its `on_spawn` could overwrite what was loaded; \
         add `#[poolable(on_spawn_loaded = path)]` with the hook for a loaded life, which may be the same one, \
         or `#[poolable(on_spawn_loaded = skip)]` if there is none",
        item.user.ident
    );
    quote_spanned! {macro_span(ends(on_spawn).0)=>
        const { __pool::assert!(!__Load::NEEDS_HOOK, #message) };
        __pool::refuse_load::<__Load>(#message);
    }
}

/// Stops a `decode` that would lose what the pool or a spawn has put in a skipped field.
fn refuse_losses(item: &Item<'_>) -> TokenStream {
    let skipped = item.fields().filter(|field| field.skipped.is_some());
    let checks = skipped.filter_map(|field| {
        let message = loss(item, field, "serde skips; put it")?;
        Some(quote_spanned! {span(field)=>
            const { __pool::assert!(!__Load::LOSES_SKIPPED, #message) };
        })
    });
    checks.collect()
}

/// The constant `__IF_SKIPPED`, for the other fields. They are lost together, so one speaks for all.
fn if_skipped(item: &Item<'_>) -> Option<TokenStream> {
    let cause = "is in a field that serde skips; put that field";
    let mut others = item.fields().filter(|field| field.skipped.is_none());
    let message = others.find_map(|field| loss(item, field, cause))?;
    Some(quote! { const __IF_SKIPPED: &'static __pool::str = #message; })
}

/// The error for losing the field, if that would matter.
fn loss(item: &Item<'_>, field: &ResetField<'_>, cause: &str) -> Option<String> {
    let rule = match field.rule {
        _ if is_marker(&field.ty) => return None,
        _ if field.required.is_some() => "required",
        Rule::Keep => "keep",
        Rule::Template => "template",
        Rule::Plain | Rule::Value(_) | Rule::Computed(_) | Rule::Text(_) => return None,
        Rule::Clear { .. } | Rule::Nested { .. } | Rule::With(_) => return None,
        Rule::Dropped | Rule::Refused => return None,
    };
    Some(format!(
        "`decode` would lose the `{rule}` field `{}` of `{}`, which {cause} beside the message, \
         in a struct that holds both, and decode into the message alone",
        field.name(),
        item.user.ident
    ))
}

/// The method `__swap_skipped`, if a field is skipped or may hold one that is.
fn swap_skipped(item: &Item<'_>) -> Option<TokenStream> {
    let (this, other) = (receiver(), local("other"));
    let is_swapped = |field: &&ResetField<'_>| {
        field.skipped.is_some() || matches!(field.rule, Rule::Nested { .. })
    };
    item.fields().find(is_swapped)?;
    let swaps = |fields: &[ResetField<'_>]| {
        TokenStream::from_iter(fields.iter().filter(is_swapped).map(swap))
    };
    let body = match &item.body {
        _ if item.is_packed() => quote!(__pool::Probe::<Self>::swap_packed(#this, #other);),
        Body::Struct(body) => swaps(&body.fields),
        Body::Enum(body) => {
            let arms = body.variants.iter().map(|variant| {
                let theirs = pattern(variant, &quote!(ref mut), "other");
                let (ours, swaps) = (own_pattern(variant), swaps(&variant.fields));
                (!swaps.is_empty()).then(|| quote!((&mut #ours, &mut #theirs) => { #swaps }))
            });
            quote!(match (#this, #other) { #(#arms)* _ => {} })
        }
        Body::Refused => return None,
    };
    Some(quote! {
        #[inline]
        fn __swap_skipped(&mut #this, #other: &mut Self) { #body }
    })
}

fn swap(field: &ResetField<'_>) -> TokenStream {
    let (ours, other, member) = (place(field), local("other"), member(field));
    let arguments = match field.variant {
        Some(_) => {
            let theirs = binding("other", field);
            quote!(&mut #ours, #theirs)
        }
        None => quote!(&mut #ours, &mut #other.#member),
    };
    let call = if field.skipped.is_some() {
        probe(&field.ty, "swap", arguments)
    } else {
        let nested = as_nested(&field.ty);
        quote!(#nested::swap_skipped(#arguments))
    };
    under_allowed_lints(field, quote!(#call;))
}

/// The impl of `SwapPacked`, if it is a packed struct with a skipped field.
pub(super) fn swap_packed(item: &Item<'_>) -> Option<TokenStream> {
    let skipped = Vec::from_iter(item.fields().filter(|field| field.skipped.is_some()));
    skipped.first().filter(|_| item.is_packed())?;
    let (this, other) = (receiver(), local("other"));
    let header = header(item, quote!(__pool::SwapPacked));
    let written = written_predicates(&item.user.generics);
    // rustc cannot choose between bounds that differ only in lifetimes.
    let types = skipped
        .iter()
        .map(|field| erase_lifetimes(item, enclosed(&field.ty)));
    let swaps = skipped.iter().map(|field| {
        let (ours, member) = (place(field), member(field));
        under_allowed_lints(
            field,
            quote!((#ours, #other.#member) = (#other.#member, #ours);),
        )
    });
    // Under `for<'a>`, a bound that fails leaves the impl out, and is no error.
    Some(quote! {
        #[doc(hidden)]
        #header where #(#written,)* #(for<'__any> #types: ::core::marker::Copy,)* {
            #[inline]
            fn swap(&mut #this, #other: &mut Self) { #(#swaps)* }
        }
    })
}
