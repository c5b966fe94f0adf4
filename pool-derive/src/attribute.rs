//! `#[poolable]`: rewrites `#[reset = EXPR]` as `#[reset(EXPR)]`, then applies the derive.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{Data, DeriveInput, Field, MacroDelimiter, Meta, MetaList, token};

use crate::common::attrs::{is_attr, is_named, remove_derives, split_cfg_attr};
use crate::common::errors::Errors;
use crate::common::precedence;
use crate::common::tokens::ends;
use crate::derive;

pub(crate) fn run(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Ok(mut input) = syn::parse2::<DeriveInput>(precedence::protect(item.clone())) else {
        errors.add(
            quote!(poolable),
            "`#[poolable]` only works on a struct",
            "move it to the struct that you want to pool",
        );
        return quote!(#errors #item);
    };

    for attr in fields(&mut input.data)
        .into_iter()
        .flat_map(|field| &mut field.attrs)
    {
        rewrite(&mut attr.meta);
    }
    if !options.is_empty() {
        input
            .attrs
            .insert(0, syn::parse_quote!(#[poolable(#options)]));
    }
    // A second derive would bury this one mistake under conflicting impls.
    for path in remove_derives(&mut input.attrs, |path| is_named(path, "Poolable")) {
        errors.add(
            path,
            "`#[poolable]` already derives `Poolable`",
            "remove `Poolable` from this list, or move `#[poolable(...)]` below it",
        );
    }

    let krate = derive::crate_path(&input.attrs);
    quote!(#errors #[derive(#krate::Poolable)] #input)
}

fn fields(data: &mut Data) -> Vec<&mut Field> {
    match data {
        Data::Struct(data) => data.fields.iter_mut().collect(),
        Data::Enum(data) => data
            .variants
            .iter_mut()
            .flat_map(|variant| &mut variant.fields)
            .collect(),
        Data::Union(data) => data.fields.named.iter_mut().collect(),
    }
}

fn rewrite(meta: &mut Meta) {
    if let (Some((condition, mut attrs)), Meta::List(list)) = (split_cfg_attr(meta), &mut *meta) {
        attrs.iter_mut().for_each(rewrite);
        list.tokens = quote!(#condition, #(#attrs),*);
    }
    match meta {
        Meta::NameValue(rule) if is_attr(&rule.path, "reset") => {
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
