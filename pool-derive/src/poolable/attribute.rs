//! `#[poolable]`: rewrites `#[reset = EXPR]` as `#[reset(EXPR)]`, then applies the derive.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Attribute, DeriveInput, Meta};

use crate::common::attrs::{is_attr, is_named, remove_derives, split_cfg_attr};
use crate::common::errors::Errors;
use crate::common::host::in_editor;
use crate::common::spans::{ends, user_span};
use crate::common::tokens::{flatten, is_group, is_punct, is_word, with_contents};
use crate::common::{depth, precedence};
use crate::poolable::arguments::reads_as_word;

pub(crate) fn run(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Some(()) = errors.take(depth::check(&quote!(#options, #item))) else {
        return errors.into_token_stream();
    };
    let has_options = !options.is_empty() || in_editor();
    let options: Attribute = syn::parse_quote!(#[poolable(#options)]);
    let rewritten = rewrite_attributes(precedence::protect(item.clone()));
    let Ok(mut input) = syn::parse2::<DeriveInput>(rewritten.clone()) else {
        let is_keyword = |token| is_word(&token, "struct") || is_word(&token, "enum");
        if in_editor() && item.clone().into_iter().any(is_keyword) {
            // The derive can repair a type that is half typed.
            let krate = super::crate_path(std::slice::from_ref(&options));
            return quote!(#[derive(#krate::Poolable)] #options #rewritten);
        }
        errors.add(
            quote!(poolable),
            "`#[poolable]` only works on a struct or an enum",
            "move it to the type that you want to pool",
        );
        return quote!(#errors #item);
    };

    input.attrs.splice(..0, has_options.then_some(options));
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

fn rewrite_attributes(tokens: TokenStream) -> TokenStream {
    let mut after_hash = false;
    let rewrite = |token: TokenTree| {
        let follows_hash = std::mem::replace(&mut after_hash, is_punct(&token, '#'));
        match &token {
            TokenTree::Group(attr) if follows_hash && is_group(&token, Delimiter::Bracket) => {
                with_contents(attr, rewrite(attr.stream()))
            }
            TokenTree::Group(group) => with_contents(group, rewrite_attributes(group.stream())),
            _ => token,
        }
    };
    tokens.into_iter().map(rewrite).collect()
}

/// The inside of one attribute. In an editor, its value need not parse yet.
fn rewrite(attr: TokenStream) -> TokenStream {
    let meta = syn::parse2::<Meta>(attr.clone()).ok();
    if let Some((condition, attrs)) = meta.as_ref().and_then(split_cfg_attr) {
        let name = meta.as_ref().map(Meta::path);
        let attrs = attrs.iter().map(|inner| rewrite(inner.to_token_stream()));
        return quote!(#name(#condition, #(#attrs),*));
    }
    match (meta, &flatten(attr.clone())[..]) {
        (_, [name, equals, value @ ..])
            if in_editor() && is_word(name, "reset") && is_punct(equals, '=') =>
        {
            let value = for_editor(value);
            quote!(#name(#value))
        }
        (Some(Meta::NameValue(rule)), _) if is_attr(&rule.path, "reset") => {
            let (name, value, end) = (&rule.path, &rule.value, user_span(ends(&rule.value).1));
            match reads_as_word(value) {
                true => quote_spanned!(end=> #name((#value))),
                false => quote_spanned!(end=> #name(#value)),
            }
        }
        _ => attr,
    }
}

/// The value after `=`, in parentheses unless it is a literal: an editor completes only if typing
/// neither adds nor removes them.
fn for_editor(value: &[TokenTree]) -> TokenStream {
    match value {
        // syn makes one token of `-1`, which rust-analyzer cannot pass on to the derive.
        [TokenTree::Literal(literal)] => match literal.to_string().strip_prefix('-') {
            Some(digits) => format!("- {digits}").parse().unwrap_or_default(),
            None => quote!(#literal),
        },
        _ => quote!((#(#value)*)),
    }
}
