//! The generics of a struct that a derive declares: those of the user's type that its fields name.

use std::mem;

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{
    DeriveInput, GenericArgument, GenericParam, Generics, PathArguments, TypeParamBound,
    WherePredicate,
};

use super::spans::macro_ident;
use super::tokens::{contains, flatten, is_punct, is_word, with_contents};

/// Some of a type's parameters, with every bound that speaks of no others.
pub(crate) struct Subset {
    /// As they are declared, without their bounds.
    pub parameters: Vec<TokenStream>,
    /// As they are used.
    pub arguments: Vec<TokenStream>,
    pub predicates: Vec<TokenStream>,
}

impl Subset {
    pub fn named_by(user: &DeriveInput, types: TokenStream) -> Self {
        let parameters = user.generics.params.iter();
        let (kept, absent): (Vec<_>, Vec<_>) = parameters.partition(|each| names(&types, each));
        let stands_alone = |tokens: &TokenStream| !absent.iter().any(|each| names(tokens, each));

        // Defaults must come last, so one that cannot stay takes the others with it.
        let defaults = kept.iter().map(|parameter| default(user, parameter));
        let with_defaults = stands_alone(&defaults.collect());
        let declare = |parameter: &&GenericParam| {
            let default = with_defaults.then(|| default(user, parameter));
            match (parameter, argument(parameter)) {
                (GenericParam::Const(constant), name) => {
                    let ty = &constant.ty;
                    quote!(const #name: #ty #default)
                }
                (_, name) => quote!(#name #default),
            }
        };
        let predicates = single_bounds(&user.generics)
            .into_iter()
            .map(|(bounded, bound)| {
                let bound = without_constraints(bound, |tokens| !stands_alone(tokens));
                without_self(user, quote!(#bounded: #bound))
            });
        Self {
            parameters: kept.iter().map(declare).collect(),
            arguments: kept.iter().copied().map(argument).collect(),
            predicates: predicates.filter(stands_alone).collect(),
        }
    }
}

fn argument(parameter: &GenericParam) -> TokenStream {
    match parameter {
        GenericParam::Lifetime(parameter) => parameter.lifetime.to_token_stream(),
        GenericParam::Type(parameter) => parameter.ident.to_token_stream(),
        GenericParam::Const(parameter) => parameter.ident.to_token_stream(),
    }
}

/// `= DEFAULT`, or nothing.
fn default(user: &DeriveInput, parameter: &GenericParam) -> TokenStream {
    let default = match parameter {
        GenericParam::Lifetime(_) => None,
        GenericParam::Type(parameter) => parameter.default.as_ref().map(|(_, ty)| quote!(= #ty)),
        GenericParam::Const(parameter) => parameter.default.as_ref().map(|(_, n)| quote!(= #n)),
    };
    without_self(user, default)
}

/// Each bound that the user wrote, in the parameters or after `where`, and what it bounds.
fn single_bounds(generics: &Generics) -> Vec<(TokenStream, TypeParamBound)> {
    let mut all = Vec::new();
    let mut add = |bounded: &dyn ToTokens, bounds: &mut dyn Iterator<Item = TypeParamBound>| {
        all.extend(bounds.map(|bound| (bounded.to_token_stream(), bound)));
    };
    let outlives = TypeParamBound::Lifetime;
    for it in generics.lifetimes() {
        add(&it.lifetime, &mut it.bounds.iter().cloned().map(outlives));
    }
    for each in generics.type_params() {
        add(&each.ident, &mut each.bounds.iter().cloned());
    }
    for predicate in written_predicates(generics) {
        if let WherePredicate::Lifetime(it) = predicate {
            add(&it.lifetime, &mut it.bounds.iter().cloned().map(outlives));
        } else if let WherePredicate::Type(it) = predicate {
            let (binder, ty) = (&it.lifetimes, &it.bounded_ty);
            add(&quote!(#binder #ty), &mut it.bounds.iter().cloned());
        }
    }
    all
}

pub(crate) fn written_predicates(generics: &Generics) -> impl Iterator<Item = &WherePredicate> {
    generics.where_clause.iter().flat_map(|it| &it.predicates)
}

/// `Iterator` for `Iterator<Item = U>`, if that constraint is `unwanted`. A field of type `I::Item`
/// still needs the rest.
fn without_constraints(
    mut bound: TypeParamBound,
    unwanted: impl Fn(&TokenStream) -> bool,
) -> TypeParamBound {
    if let TypeParamBound::Trait(bound) = &mut bound {
        let last = bound.path.segments.last_mut();
        if let Some(PathArguments::AngleBracketed(list)) = last.map(|last| &mut last.arguments) {
            let stays = |argument: &GenericArgument| match argument {
                GenericArgument::AssocType(_) | GenericArgument::Constraint(_) => {
                    !unwanted(&argument.to_token_stream())
                }
                _ => true,
            };
            list.args = mem::take(&mut list.args)
                .into_iter()
                .filter(stays)
                .collect();
        }
    }
    bound
}

/// Whether `tokens` name `parameter`, rather than a namesake such as `other::T` or `Item = u8`.
fn names(tokens: &TokenStream, parameter: &GenericParam) -> bool {
    let (name, is_lifetime) = match parameter {
        GenericParam::Lifetime(parameter) => (&parameter.lifetime.ident, true),
        GenericParam::Type(parameter) => (&parameter.ident, false),
        GenericParam::Const(parameter) => (&parameter.ident, false),
    };
    let tokens = flatten(tokens.clone());
    let is_at = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => names(&group.stream(), parameter),
        TokenTree::Ident(word) if word == name => {
            let (before, next) = (&tokens[..index], tokens.get(index + 1));
            before.last().is_some_and(|last| is_punct(last, '\'')) == is_lifetime
                && !ends_with_colons(before)
                && !next.is_some_and(|next| is_punct(next, '='))
        }
        _ => false,
    };
    tokens.iter().enumerate().any(is_at)
}

/// Whether the token after these continues a path.
pub(crate) fn ends_with_colons(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [.., first, second] if is_punct(first, ':') && is_punct(second, ':'))
}

/// `tokens` with the type's name for each `Self`, which in another struct would mean that struct.
pub(crate) fn without_self(user: &DeriveInput, tokens: impl ToTokens) -> TokenStream {
    let tokens = Vec::from_iter(tokens.into_token_stream());
    // `Self<T>` is the user's mistake, which rustc reports. Two lists of arguments would not parse.
    let has_arguments = |index: usize| {
        let mut after = tokens[index + 1..]
            .iter()
            .skip_while(|token| is_punct(token, ':'));
        after.next().is_some_and(|token| is_punct(token, '<'))
    };
    let replace = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) if contains(group, &|token| is_word(token, "Self")) => {
            with_contents(group, without_self(user, group.stream())).into()
        }
        token if is_word(token, "Self") && !has_arguments(index) => {
            let (name, (_, arguments, _)) =
                (macro_ident(&user.ident), user.generics.split_for_impl());
            let arguments = arguments.as_turbofish();
            quote!(#name #arguments)
        }
        token => token.to_token_stream(),
    };
    tokens.iter().enumerate().map(replace).collect()
}
