//! The generics of a struct that a derive declares: those of the user's type that its fields name.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{
    Attribute, GenericArgument, GenericParam, Generics, Lifetime, PathArguments, TypeParamBound,
    WherePredicate,
};

use super::spans::macro_ident;
use super::tokens::{contains, flatten, is_punct, is_word};

/// The user's type.
#[derive(Clone, Copy)]
pub(crate) struct UserType<'a> {
    pub name: &'a Ident,
    pub generics: &'a Generics,
}

/// The parameters without their attributes, which would mean nothing on an impl, and those attributes.
pub(crate) fn without_attributes(generics: &Generics) -> (Generics, Vec<Attribute>) {
    let (mut generics, mut attrs) = (generics.clone(), Vec::new());
    for parameter in &mut generics.params {
        attrs.append(match parameter {
            GenericParam::Lifetime(parameter) => &mut parameter.attrs,
            GenericParam::Type(parameter) => &mut parameter.attrs,
            GenericParam::Const(parameter) => &mut parameter.attrs,
        });
    }
    (generics, attrs)
}

/// Some of a type's parameters, with every bound that speaks of no others.
pub(crate) struct Subset {
    /// As they are declared, without their bounds.
    pub parameters: Vec<TokenStream>,
    /// As they are used.
    pub arguments: Vec<TokenStream>,
    pub predicates: Vec<TokenStream>,
}

impl Subset {
    pub fn named_by(user: UserType<'_>, types: TokenStream) -> Self {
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
        let predicates = single_bounds(user).into_iter().map(|(bounded, bound)| {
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
fn default(user: UserType<'_>, parameter: &GenericParam) -> TokenStream {
    let default = match parameter {
        GenericParam::Lifetime(_) => None,
        GenericParam::Type(parameter) => parameter.default.as_ref().map(|(_, ty)| quote!(= #ty)),
        GenericParam::Const(parameter) => parameter.default.as_ref().map(|(_, n)| quote!(= #n)),
    };
    without_self(user, default)
}

/// Each bound that the user wrote, in the parameters or after `where`, and what it bounds.
fn single_bounds(user: UserType<'_>) -> Vec<(TokenStream, TypeParamBound)> {
    let mut all = Vec::new();
    let mut add = |bounded: TokenStream, bounds: Vec<TypeParamBound>| {
        all.extend(bounds.into_iter().map(|bound| (bounded.clone(), bound)));
    };
    let outlives = |lifetime: &Lifetime| TypeParamBound::Lifetime(lifetime.clone());
    for each in user.generics.lifetimes() {
        add(
            each.lifetime.to_token_stream(),
            each.bounds.iter().map(outlives).collect(),
        );
    }
    for each in user.generics.type_params() {
        add(
            each.ident.to_token_stream(),
            each.bounds.iter().cloned().collect(),
        );
    }
    for predicate in user
        .generics
        .where_clause
        .iter()
        .flat_map(|clause| &clause.predicates)
    {
        match predicate {
            WherePredicate::Lifetime(each) => {
                add(
                    each.lifetime.to_token_stream(),
                    each.bounds.iter().map(outlives).collect(),
                );
            }
            WherePredicate::Type(each) => {
                let (binder, ty) = (&each.lifetimes, &each.bounded_ty);
                add(quote!(#binder #ty), each.bounds.iter().cloned().collect());
            }
            _ => {}
        }
    }
    all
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
            list.args = list
                .args
                .iter()
                .filter(|each| stays(each))
                .cloned()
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
pub(crate) fn without_self(user: UserType<'_>, tokens: impl ToTokens) -> TokenStream {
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
            let mut replaced = Group::new(group.delimiter(), without_self(user, group.stream()));
            replaced.set_span(group.span());
            replaced.into_token_stream()
        }
        token if is_word(token, "Self") && !has_arguments(index) => {
            let (name, (_, arguments, _)) =
                (macro_ident(user.name), user.generics.split_for_impl());
            let arguments = arguments.as_turbofish();
            quote!(#name #arguments)
        }
        token => token.to_token_stream(),
    };
    tokens.iter().enumerate().map(replace).collect()
}
