//! `#[poolable]`: rewrites `#[reset = EXPR]` as `#[reset(EXPR)]`, then applies the derive.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Attribute, Data, DeriveInput, MacroDelimiter, Meta, MetaList, token};

use crate::common::attrs::{is_attr, is_named, remove_derives, split_cfg_attr};
use crate::common::errors::Errors;
use crate::common::host::in_editor;
use crate::common::spans::{ends, user_span};
use crate::common::tokens::{flatten, is_punct, is_word};
use crate::common::{depth, precedence};
use crate::poolable::arguments::reads_as_word;

pub(crate) fn run(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    if errors
        .take(depth::check(&quote!(#options, #item)))
        .is_none()
    {
        return errors.into_token_stream();
    }
    let Ok(mut input) = syn::parse2::<DeriveInput>(precedence::protect(item.clone())) else {
        let is_keyword = |token| is_word(&token, "struct") || is_word(&token, "enum");
        if in_editor() && item.clone().into_iter().any(is_keyword) {
            return half_typed(options, item);
        }
        errors.add(
            quote!(poolable),
            "`#[poolable]` only works on a struct or an enum",
            "move it to the type that you want to pool",
        );
        return quote!(#errors #item);
    };

    for attr in inner_attributes(&mut input.data) {
        rewrite(&mut attr.meta);
    }
    if !options.is_empty() || in_editor() {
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

    let krate = super::crate_path(&input.attrs);
    quote!(#errors #[derive(#krate::Poolable)] #input)
}

/// Passes every token of a type that does not parse yet to the derive, which can repair it.
fn half_typed(options: TokenStream, item: TokenStream) -> TokenStream {
    let options: Attribute = syn::parse_quote!(#[poolable(#options)]);
    let krate = super::crate_path(std::slice::from_ref(&options));
    let item = rewrite_tokens(item);
    quote!(#[derive(#krate::Poolable)] #options #item)
}

fn rewrite_tokens(tokens: TokenStream) -> TokenStream {
    let rewrite = |token| {
        let TokenTree::Group(group) = token else {
            return token;
        };
        let inside = match (group.delimiter(), &Vec::from_iter(group.stream())[..]) {
            (Delimiter::Bracket, [name, equals, value @ ..])
                if is_word(name, "reset") && is_punct(equals, '=') =>
            {
                let value = for_editor(value.iter().cloned().collect());
                quote!(#name(#value))
            }
            _ => rewrite_tokens(group.stream()),
        };
        let mut rewritten = Group::new(group.delimiter(), inside);
        rewritten.set_span(group.span());
        rewritten.into()
    };
    tokens.into_iter().map(rewrite).collect()
}

/// The value after `=`, in parentheses unless it is a literal: an editor completes only if typing
/// neither adds nor removes them.
fn for_editor(value: TokenStream) -> TokenStream {
    match &flatten(value.clone())[..] {
        // syn makes one token of `-1`, which rust-analyzer cannot pass on to the derive.
        [TokenTree::Literal(literal)] => match literal.to_string().strip_prefix('-') {
            Some(digits) => format!("- {digits}").parse().unwrap_or(value),
            None => value,
        },
        _ => quote!((#value)),
    }
}

/// The attributes of every field and variant.
fn inner_attributes(data: &mut Data) -> Vec<&mut Attribute> {
    let mut attrs = Vec::new();
    let mut fields = Vec::new();
    match data {
        Data::Struct(data) => fields.extend(&mut data.fields),
        Data::Enum(data) => {
            for variant in &mut data.variants {
                attrs.extend(&mut variant.attrs);
                fields.extend(&mut variant.fields);
            }
        }
        Data::Union(data) => fields.extend(&mut data.fields.named),
    }
    attrs.extend(fields.into_iter().flat_map(|field| &mut field.attrs));
    attrs
}

fn rewrite(meta: &mut Meta) {
    if let (Some((condition, mut attrs)), Meta::List(list)) = (split_cfg_attr(meta), &mut *meta) {
        attrs.iter_mut().for_each(rewrite);
        list.tokens = quote!(#condition, #(#attrs),*);
    }
    match meta {
        Meta::NameValue(rule) if is_attr(&rule.path, "reset") => {
            let end = user_span(ends(&rule.value).1);
            let value = &rule.value;
            *meta = Meta::List(MetaList {
                path: rule.path.clone(),
                delimiter: MacroDelimiter::Paren(token::Paren(end)),
                tokens: if in_editor() {
                    for_editor(value.to_token_stream())
                } else if reads_as_word(value) {
                    quote_spanned!(end=> (#value))
                } else {
                    value.to_token_stream()
                },
            });
        }
        _ => {}
    }
}
