//! Recognises attributes, and looks into those that are not ours.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Path, Token};

use super::list::ends_entry;
use super::tokens::{contains, is_word};

/// Whether `path` is that of the attribute `name`. To rustc, `#[r#keep]` is `#[keep]`.
pub(crate) fn is_attr(path: &Path, name: &str) -> bool {
    path.get_ident().is_some_and(|word| word.unraw() == name)
}

/// The attributes that have one of the `names`.
pub(crate) fn named<'a>(
    attrs: &'a [Attribute],
    names: &[&str],
) -> impl Iterator<Item = &'a Attribute> {
    attrs
        .iter()
        .filter(|attr| names.iter().any(|name| is_attr(attr.path(), name)))
}

/// The condition and the attributes of a well-formed `cfg_attr`.
pub(crate) fn split_cfg_attr(meta: &Meta) -> Option<(TokenStream, Vec<Meta>)> {
    let list = meta
        .require_list()
        .ok()
        .filter(|list| is_attr(&list.path, "cfg_attr"))?;
    let split = |input: ParseStream<'_>| {
        let mut condition = TokenStream::new();
        while !ends_entry(input) {
            condition.extend([input.parse::<TokenTree>()?]);
        }
        input.parse::<Token![,]>()?;
        let attrs = Punctuated::<Meta, Token![,]>::parse_terminated(input)?;
        Ok((condition, attrs.into_iter().collect()))
    };
    list.parse_args_with(split).ok()
}

/// Takes the `unwanted` traits out of every `#[derive(...)]`, and returns them.
pub(crate) fn remove_derives(
    attrs: &mut [Attribute],
    unwanted: impl Fn(&Path) -> bool,
) -> Vec<Path> {
    let mut removed = Vec::new();
    for attr in attrs
        .iter_mut()
        .filter(|attr| is_attr(attr.path(), "derive"))
    {
        let traits = attr.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated);
        if let (Ok(traits), Meta::List(list)) = (traits, &mut attr.meta) {
            let (gone, kept): (Vec<_>, Vec<_>) = traits.into_iter().partition(&unwanted);
            list.tokens = quote!(#(#kept),*);
            removed.extend(gone);
        }
    }
    removed
}

/// Whether the last segment of `path` is `name`.
pub(crate) fn is_named(path: &Path, name: &str) -> bool {
    path.segments.last().is_some_and(|last| last.ident == name)
}

pub(crate) fn is_packed(attrs: &[Attribute]) -> bool {
    named(attrs, &["repr"]).any(|attr| contains(attr, &|token| is_word(token, "packed")))
}

/// The user's `#[allow]`s, which must also cover the copies that we make of their code.
///
/// An `#[expect]` becomes an `#[allow]`, since its lint need not fire in every copy.
pub(crate) fn allowed_lints(attrs: &[Attribute]) -> TokenStream {
    let allow = |attr: &Attribute| match &attr.meta {
        Meta::List(list) if is_attr(&list.path, "allow") || is_attr(&list.path, "expect") => {
            let lints = &list.tokens;
            Some(quote!(#[allow(#lints)]))
        }
        _ => None,
    };
    attrs.iter().filter_map(allow).collect()
}

/// The parts of `attrs` that decide whether their item exists.
pub(crate) fn conditions(attrs: &[Attribute]) -> TokenStream {
    let conditions = attrs.iter().filter_map(|attr| condition(&attr.meta));
    quote!(#(#[#conditions])*)
}

fn condition(meta: &Meta) -> Option<TokenStream> {
    if is_attr(meta.path(), "cfg") {
        return Some(quote!(#meta));
    }
    let (outer, attrs) = split_cfg_attr(meta)?;
    let inner = Vec::from_iter(attrs.iter().filter_map(condition));
    (!inner.is_empty()).then(|| quote!(cfg_attr(#outer, #(#inner),*)))
}
