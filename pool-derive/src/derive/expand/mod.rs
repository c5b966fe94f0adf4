//! Writes the impls. Nothing here can fail.
//!
//! Every path starts at `__pool`, an import of `pool_core::__private`, so that it resolves
//! whatever the user's scope holds, and with a span from any edition.

mod field;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;

use super::bounds::{Trait, is_recursive, where_clause};
use super::model::{Field, Item, Rule};
use crate::common::attrs::allowed_lints;
use crate::common::tokens::{ends, generated, generated_at};

pub(super) fn item(item: &Item<'_>) -> TokenStream {
    let krate = item.options.crate_path();
    let allowed = allowed_lints(item.attrs);
    let poolable = poolable(item);
    let default = item.options.default.then(|| default(item));
    // Lets plain `#[reset]` spot a field of this type. A refused enum has no rules to skip.
    let marker = item.fields.as_ref().map(|_| {
        let header = header(item, quote!(__pool::Derived));
        let written = &item.generics.where_clause;
        quote!(#header #written {})
    });
    quote! {
        #allowed
        const _: () = {
            use #krate::__private as __pool;
            use __pool::Fallback as _;
            #poolable
            #default
            #marker
        };
    }
}

fn header(item: &Item<'_>, implementing: TokenStream) -> TokenStream {
    let name = generated(item.name);
    let (parameters, arguments, _) = item.generics.split_for_impl();
    quote!(#[automatically_derived] impl #parameters #implementing for #name #arguments)
}

/// `self`, with a hygiene that hides it from the user's expressions.
fn receiver() -> TokenStream {
    quote_spanned!(Span::mixed_site()=> self)
}

/// The template's parameter, hidden like `self`.
fn template() -> TokenStream {
    quote_spanned!(Span::mixed_site()=> __template)
}

fn poolable(item: &Item<'_>) -> TokenStream {
    let (this, template) = (receiver(), template());
    let bounds = where_clause(item, Trait::Poolable);
    let poolable = header(item, quote!(__pool::Poolable));
    let rules = rules(item);
    let hooks = hooks(item);

    let Some(uses_template) = uses_template(item) else {
        return quote! {
            #poolable #bounds {
                #[inline]
                fn reset(&mut #this) { #rules }
                #hooks
            }
        };
    };
    // One body serves both resets, so that a `static` or a mistake in a rule exists once.
    let shared = header(item, quote!(__pool::Rules));
    quote! {
        #poolable #bounds {
            const USES_TEMPLATE: __pool::bool = #uses_template;
            #[inline]
            fn reset(&mut #this) {
                __pool::Rules::apply_rules(#this, __pool::None);
            }
            #[inline]
            fn reset_from(&mut #this, #template: &Self) {
                __pool::Rules::apply_rules(#this, __pool::Some(#template));
            }
            #hooks
        }
        #shared #bounds {
            #[inline(always)]
            fn apply_rules(&mut #this, #template: __pool::Option<&Self>) { #rules }
        }
    }
}

fn rules(item: &Item<'_>) -> Option<TokenStream> {
    let (this, fields) = (receiver(), item.fields.as_ref()?);
    let members = fields.iter().map(field::member);
    let rules = fields.iter().map(|field| field::reset(item, field));
    // An attribute macro below the derive can add a field that we never see. The pattern fails then.
    Some(quote! {
        let Self { #(#members: _),* } = #this;
        #(#rules)*
    })
}

/// The value of `USES_TEMPLATE`, unless no rule could read a template.
fn uses_template(item: &Item<'_>) -> Option<TokenStream> {
    // To ask a recursive field would be a cycle, and `true` costs only one spare object.
    let certain = item
        .fields()
        .any(|field| matches!(field.rule, Rule::Template))
        || nested(item).any(|field| is_recursive(item, &field.ty));
    if certain {
        return Some(quote!(true));
    }
    let types = Vec::from_iter(nested(item).map(|field| &field.ty));
    // A list, since a long chain of `||` would nest as deeply as it is long.
    (!types.is_empty())
        .then(|| quote!(__pool::any(&[#(<#types as __pool::NestedRule>::USES_TEMPLATE),*])))
}

fn nested<'a>(item: &'a Item<'a>) -> impl Iterator<Item = &'a Field<'a>> {
    item.fields()
        .filter(|field| matches!(field.rule, Rule::Nested))
}

fn hooks(item: &Item<'_>) -> TokenStream {
    let options = &item.options;
    let mut hooks = TokenStream::new();
    for (name, own, own_first) in [
        (quote!(on_spawn), &options.on_spawn, false),
        (quote!(on_despawn), &options.on_despawn, true),
    ] {
        let mut calls = Vec::from_iter(nested(item).map(|field| field::forward_hook(field, &name)));
        let position = if own_first { 0 } else { calls.len() };
        calls.splice(position..position, own.as_ref().map(call_hook));
        if !calls.is_empty() {
            let this = receiver();
            // Without a method of that name, `Self::on_spawn` is this very function. The lint that
            // catches it only fires on a function with the user's span.
            let span = own
                .as_ref()
                .map_or_else(Span::call_site, |path| ends(path).0);
            let function = quote_spanned!(span=> fn #name(&mut #this) { #(#calls)* });
            let deny = own
                .as_ref()
                .map(|_| quote!(#[deny(unconditional_recursion)]));
            hooks.extend(quote!(#[inline] #deny #function));
        }
    }
    hooks
}

fn call_hook(path: &Expr) -> TokenStream {
    quote_spanned!(generated_at(ends(path).0)=> let _: () = #path(self);)
}

fn default(item: &Item<'_>) -> TokenStream {
    let header = header(item, quote!(::core::default::Default));
    let bounds = where_clause(item, Trait::Default);
    let body = match &item.fields {
        Some(fields) => {
            let fields = fields.iter().map(|field| field::initialize(item, field));
            quote!(Self { #(#fields,)* })
        }
        None => quote!(__pool::already_reported()),
    };
    quote! {
        #header #bounds {
            #[inline]
            fn default() -> Self { #body }
        }
    }
}
