//! The `where` clauses: a bound on a field's type, only where its rule needs one.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Type, TypePath};

use super::model::{Item, Limit, Required, Rule};
use super::spelt::boxed_slice_element;
use crate::common::generics::{ends_with_colons, written_predicates};
use crate::common::precedence::enclosed;
use crate::common::spans::relocate;
use crate::common::tokens::{contains, flatten, is_punct, is_word};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Trait {
    Clone,
    Default,
    Poolable,
    SpawnArgs,
    ByRef,
}

impl Trait {
    pub fn path(self, item: &Item<'_>) -> TokenStream {
        let krate = &item.options.krate;
        match self {
            Self::Clone => quote!(::core::clone::Clone),
            Self::Default => quote!(::core::default::Default),
            Self::Poolable => quote!(__pool::Poolable),
            // The `Args` struct names these, outside the block that imports `__pool`.
            Self::SpawnArgs => quote!(#krate::SpawnArgs),
            Self::ByRef => quote!(#krate::__private::ByRef),
        }
    }
}

/// What a rule asks of its field's type.
pub(super) fn needs(rule: &Rule) -> &'static [Trait] {
    match rule {
        Rule::Plain => &[Trait::Default],
        Rule::Template => &[Trait::Clone, Trait::Default],
        Rule::Nested { max_bytes: None } => &[Trait::Poolable],
        Rule::Nested { .. } => &[Trait::Poolable, Trait::Default],
        Rule::Clear { limit, .. } => match limit {
            Some(Limit::MaxCapacity(_)) => &[Trait::Default],
            Some(Limit::MaxBytes(_)) => &[Trait::Poolable, Trait::Default],
            Some(Limit::ShrinkTo(..)) | None => &[],
        },
        Rule::Keep | Rule::Value(_) | Rule::Computed(_) | Rule::Text(_) | Rule::With(_) => &[],
        Rule::Dropped | Rule::Refused => &[],
    }
}

/// The user's `where` clause, plus what the impl of `implementing` needs.
pub(super) fn where_clause(item: &Item<'_>, implementing: Trait) -> TokenStream {
    let builds = implementing == Trait::Default || item.start_variant().is_some();
    let is_default = implementing == Trait::Default;
    // To prove such a bound on a recursive field, rustc would need the very impl that it is on.
    let is_circular =
        |needed| needed == Trait::Poolable || (is_default && needed == Trait::Default);
    let mut bounds = Vec::new();
    for field in item.fields().filter(|field| is_generic(item, &field.ty)) {
        let start = (builds && starts_from_default(&field.rule)).then_some(&Trait::Default);
        for &needed in needs(&field.rule).iter().chain(start) {
            if !(is_circular(needed) && is_recursive(item, &field.ty)) {
                bounds.push((&field.ty, needed));
            } else if !is_default {
                // The part of a boxed slice's bound that is not circular.
                bounds.extend(boxed_slice_element(&field.ty).map(|each| (each, Trait::Default)));
            }
        }
    }
    let mut added = predicates(item, &bounds);
    if implementing == Trait::SpawnArgs {
        added.extend(argument_predicates(item));
    }
    with_written(item, added)
}

/// What the types in the `Args` struct need.
///
/// A type with no parameters gets its bound too. If it fails, rustc says so once, and not at each
/// use of the struct.
pub(super) fn argument_predicates(item: &Item<'_>) -> Vec<TokenStream> {
    let has_lifetime = |ty| contains(ty, &|token| is_punct(token, '\''));
    let bounded = item
        .fields()
        .filter(|field| field.required.is_some())
        .filter(|field| is_generic(item, &field.ty) || !has_lifetime(&field.ty));
    let bounds = bounded.filter_map(|field| match field.required? {
        Required::Value => None,
        Required::ByRef => Some((&field.ty, Trait::ByRef)),
        Required::Nested => Some((&field.ty, Trait::SpawnArgs)),
    });
    predicates(item, &Vec::from_iter(bounds))
}

/// The bounds of `#[derive(Clone)]`: on each type parameter, and each `T::Associated` in a field.
pub(super) fn clone_where_clause(item: &Item<'_>) -> TokenStream {
    let parameters = item.user.generics.type_params();
    let mut types = Vec::from_iter(parameters.map(|each| each.ident.to_token_stream()));
    for field in item.fields() {
        associated_types(item, field.ty.to_token_stream(), &mut types);
    }
    let needed = if item.is_packed() {
        quote!(::core::marker::Copy)
    } else {
        quote!(::core::clone::Clone)
    };
    with_written(item, types.iter().map(|ty| quote!(#ty: #needed)).collect())
}

fn associated_types(item: &Item<'_>, tokens: TokenStream, found: &mut Vec<TokenStream>) {
    let is_parameter = |name: &Ident| {
        item.user
            .generics
            .type_params()
            .any(|each| each.ident == *name)
    };
    let leading_path = |input: ParseStream<'_>| {
        let path: TypePath = input.parse()?;
        input.parse::<TokenStream>().map(|_| path)
    };
    let tokens = flatten(tokens);
    for (index, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => associated_types(item, group.stream(), found),
            // What follows may name a lifetime that exists only there.
            TokenTree::Ident(word) if word == "for" => return,
            TokenTree::Ident(name) if is_parameter(name) && !ends_with_colons(&tokens[..index]) => {
                let path = leading_path.parse2(tokens[index..].iter().cloned().collect());
                let path = path.ok().filter(|path| path.path.segments.len() > 1);
                found.extend(path.map(ToTokens::into_token_stream));
            }
            _ => {}
        }
    }
}

fn with_written(item: &Item<'_>, added: Vec<TokenStream>) -> TokenStream {
    let written = written_predicates(&item.user.generics);
    quote!(where #(#written,)* #(#added,)*)
}

/// Whether a new object's field is its type's default before the rule runs.
fn starts_from_default(rule: &Rule) -> bool {
    match rule {
        Rule::Keep | Rule::Plain | Rule::Template => true,
        Rule::Clear { .. } | Rule::Nested { .. } | Rule::With(_) => true,
        Rule::Value(_) | Rule::Computed(_) | Rule::Text(_) | Rule::Dropped | Rule::Refused => false,
    }
}

/// One predicate for each distinct bound.
///
/// rustc cannot choose between bounds that differ only in lifetimes, such as `&'a [T]: Default`
/// and `&'b [T]: Default`, so those become one bound over every lifetime.
fn predicates(item: &Item<'_>, bounds: &[(&Type, Trait)]) -> Vec<TokenStream> {
    let mut spellings: HashMap<_, HashSet<_>> = HashMap::new();
    let mut distinct = Vec::new();
    for &(ty, needed) in bounds {
        let ty = enclosed(ty);
        let general = erase_lifetimes(item, ty.clone());
        let key = (general.to_string(), needed);
        if !spellings.contains_key(&key) {
            distinct.push((key.clone(), ty.clone(), general));
        }
        spellings.entry(key).or_default().insert(ty.to_string());
    }
    let predicate = |(key, ty, general): ((String, Trait), TokenStream, TokenStream)| {
        let needed = relocate(key.1.path(item), &ty);
        match spellings[&key].len() {
            1 => quote!(#ty: #needed),
            _ => quote!(for<'__any> #general: #needed),
        }
    };
    distinct.into_iter().map(predicate).collect()
}

/// Replaces the type's lifetimes and `'static` with `'__any`.
pub(super) fn erase_lifetimes(item: &Item<'_>, tokens: TokenStream) -> TokenStream {
    let declared = || item.user.generics.lifetimes().map(|it| &it.lifetime.ident);
    let is_outer = |name: &Ident| name == "static" || declared().any(|it| it == name);
    let mut after_quote = false;
    let erase = |token: TokenTree| {
        let is_lifetime = std::mem::replace(&mut after_quote, is_punct(&token, '\''));
        match token {
            TokenTree::Ident(name) if is_lifetime && is_outer(&name) => {
                Ident::new("__any", proc_macro2::Span::call_site()).into()
            }
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), erase_lifetimes(item, group.stream())).into()
            }
            token => token,
        }
    };
    tokens.into_iter().map(erase).collect()
}

/// Whether `ty` may depend on a type or const parameter.
pub(super) fn is_generic(item: &Item<'_>, ty: &Type) -> bool {
    let generics = &item.user.generics;
    let mut parameters = Vec::from_iter(generics.type_params().map(|each| &each.ident));
    parameters.extend(generics.const_params().map(|each| &each.ident));
    // `Self` and a macro can stand for a parameter without naming it.
    let may_be_one = |token: &TokenTree| match token {
        TokenTree::Ident(name) => name == "Self" || parameters.contains(&name),
        token => is_punct(token, '!'),
    };
    !parameters.is_empty() && contains(ty, &may_be_one)
}

/// Whether `ty` names the type itself, rather than a namesake in another module.
pub(super) fn is_recursive(item: &Item<'_>, ty: &Type) -> bool {
    fn search(tokens: TokenStream, name: &str) -> bool {
        let tokens = Vec::from_iter(tokens);
        tokens
            .iter()
            .enumerate()
            .any(|(index, token)| match (&tokens[..index], token) {
                (_, TokenTree::Group(group)) => search(group.stream(), name),
                ([.., module, _, colon], _) if is_punct(colon, ':') => {
                    is_word(token, name) && (is_word(module, "self") || is_word(module, "crate"))
                }
                _ => is_word(token, name) || is_word(token, "Self"),
            })
    }
    search(ty.to_token_stream(), &item.user.ident.to_string())
}
