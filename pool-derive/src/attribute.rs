//! `#[poolable]`: rewrites `#[reset = EXPR]` as `#[reset(EXPR)]`, then applies the derive.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{Attribute, Data, DeriveInput, Field, MacroDelimiter, Meta, MetaList, token};

use crate::common::attrs::{derived_traits, is_named, split_cfg_attr};
use crate::common::errors::Errors;
use crate::common::precedence;
use crate::common::tokens::ends;
use crate::derive;

pub(crate) fn run(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Ok(mut input) = syn::parse2::<DeriveInput>(precedence::protect(item.clone())) else {
        errors.add(quote!(poolable), "`#[poolable]` only works on a struct", "move it to the struct that you want to pool");
        return quote!(#errors #item);
    };

    for attr in fields(&mut input.data).into_iter().flat_map(|field| &mut field.attrs) {
        rewrite(&mut attr.meta);
    }
    if !options.is_empty() {
        input.attrs.insert(0, attribute("poolable", options));
    }
    for attr in &mut input.attrs {
        remove_our_derive(attr, &mut errors);
    }

    let krate = derive::crate_path(&input.attrs);
    quote!(#errors #[derive(#krate::Poolable)] #input)
}

fn fields(data: &mut Data) -> Vec<&mut Field> {
    match data {
        Data::Struct(data) => data.fields.iter_mut().collect(),
        Data::Enum(data) => data.variants.iter_mut().flat_map(|variant| &mut variant.fields).collect(),
        Data::Union(data) => data.fields.named.iter_mut().collect(),
    }
}

fn rewrite(meta: &mut Meta) {
    if let (Some((condition, mut attrs)), Meta::List(list)) = (split_cfg_attr(meta), &mut *meta) {
        attrs.iter_mut().for_each(rewrite);
        list.tokens = quote!(#condition, #(#attrs),*);
    }
    match meta {
        Meta::NameValue(rule) if rule.path.is_ident("reset") => {
            let (_, end) = ends(&rule.value);
            let value = &rule.value;
            *meta = Meta::List(MetaList {
                path: rule.path.clone(),
                delimiter: MacroDelimiter::Paren(token::Paren(end)),
                tokens: if derive::reads_as_rule(value) {
                    quote_spanned!(end=> (#value))
                } else {
                    value.to_token_stream()
                },
            });
        }
        _ => {}
    }
}

/// Two derives would bury this one mistake under conflicting impls.
fn remove_our_derive(attr: &mut Attribute, errors: &mut Errors) {
    let (ours, others): (Vec<_>, Vec<_>) = derived_traits(attr).into_iter().partition(|path| is_named(path, "Poolable"));
    if let Some(ours) = ours.first() {
        errors.add(
            ours,
            "`#[poolable]` already derives `Poolable`",
            "remove `Poolable` from this list, or move `#[poolable(...)]` below it",
        );
        *attr = attribute("derive", quote!(#(#others),*));
    }
}

fn attribute(name: &str, tokens: TokenStream) -> Attribute {
    Attribute {
        pound_token: token::Pound::default(),
        style: syn::AttrStyle::Outer,
        bracket_token: token::Bracket::default(),
        meta: Meta::List(MetaList {
            path: quote::format_ident!("{name}").into(),
            delimiter: MacroDelimiter::Paren(token::Paren::default()),
            tokens,
        }),
    }
}
