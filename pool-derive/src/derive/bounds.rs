//! The `where` clauses: a bound on a field's type, only where its rule needs one.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Type;

use super::model::{Field, Item, Rule};
use crate::common::precedence::enclosed;
use crate::common::tokens::{contains, is_punct, is_word};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Trait {
    Clone,
    Default,
    Poolable,
}

/// What a rule asks of its field's type.
pub(super) fn needs(rule: &Rule) -> &'static [Trait] {
    match rule {
        Rule::Plain
        | Rule::Clear {
            max_capacity: Some(_),
            ..
        } => &[Trait::Default],
        Rule::Template => &[Trait::Clone, Trait::Default],
        Rule::Nested => &[Trait::Poolable],
        _ => &[],
    }
}

/// The user's `where` clause, plus what the impl of `implementing` needs.
pub(super) fn where_clause(item: &Item<'_>, implementing: Trait) -> TokenStream {
    let mut bounds = Vec::new();
    for field in item.fields().filter(|field| is_generic(item, &field.ty)) {
        let start = (implementing == Trait::Default && starts_from_default(field))
            .then_some(&Trait::Default);
        for &needed in needs(&field.rule).iter().chain(start) {
            // To prove such a bound, rustc would need the very impl that it is on.
            if !(needed == implementing && is_recursive(item, &field.ty)) {
                bounds.push((&field.ty, needed));
            }
        }
    }
    let written = item
        .generics
        .where_clause
        .iter()
        .flat_map(|clause| &clause.predicates);
    let added = predicates(item, &bounds);
    quote!(where #(#written,)* #(#added,)*)
}

fn starts_from_default(field: &Field<'_>) -> bool {
    !matches!(field.rule, Rule::Value(_) | Rule::Text(_) | Rule::Refused)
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
        let needed = match key.1 {
            Trait::Clone => quote!(::core::clone::Clone),
            Trait::Default => quote!(::core::default::Default),
            Trait::Poolable => quote!(__pool::Poolable),
        };
        match spellings[&key].len() {
            1 => quote!(#ty: #needed),
            _ => quote!(for<'__any> #general: #needed),
        }
    };
    distinct.into_iter().map(predicate).collect()
}

fn erase_lifetimes(item: &Item<'_>, tokens: TokenStream) -> TokenStream {
    let is_outer = |name: &Ident| {
        name == "static"
            || item
                .generics
                .lifetimes()
                .any(|declared| declared.lifetime.ident == *name)
    };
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
    let types = item
        .generics
        .type_params()
        .map(|parameter| &parameter.ident);
    let consts = item
        .generics
        .const_params()
        .map(|parameter| &parameter.ident);
    let parameters = Vec::from_iter(types.chain(consts));
    // `Self` and a macro can stand for a parameter without naming it.
    let may_be_one = |token: &TokenTree| match token {
        TokenTree::Ident(name) => name == "Self" || parameters.contains(&name),
        token => is_punct(token, '!'),
    };
    !parameters.is_empty() && contains(ty, &may_be_one)
}

/// Whether `ty` names the struct itself, rather than a namesake in another module.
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
    search(ty.to_token_stream(), &item.name.to_string())
}
