//! Keeps the precedence of the user's code when it is put among ours.
//!
//! A `macro_rules!` fragment arrives in an invisible group, which rustc ignores in a macro's
//! output: with `$e` as `1 + 2`, `$e * 2` would come out as 5. Parentheses keep it 6.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Expr, Type};

use super::spans::macro_span;
use super::tokens::{flatten, is_punct, is_word};

/// `ty`, fit to stand in a bound: there `<T>::A` would open a list of parameters, and `dyn A`
/// would take the `+ B` that follows.
pub(crate) fn enclosed(ty: &Type) -> TokenStream {
    match ty {
        Type::Path(path) if path.qself.is_none() => ty.to_token_stream(),
        Type::Array(_) | Type::Tuple(_) => ty.to_token_stream(),
        _ => quote!((#ty)),
    }
}

/// `dyn A +` is a type, but `<dyn A + as B>` is not a path.
pub(crate) fn without_trailing_plus(ty: &Type) -> Type {
    if let Type::Path(_) | Type::Array(_) | Type::Tuple(_) = ty {
        return ty.clone();
    }
    let mut tokens = flatten(ty.to_token_stream());
    tokens
        .pop_if(|last| is_punct(last, '+'))
        .and_then(|_| syn::parse2(TokenStream::from_iter(tokens)).ok())
        .unwrap_or_else(|| ty.clone())
}

pub(crate) fn protect(tokens: TokenStream) -> TokenStream {
    let tokens = Vec::from_iter(tokens);
    let rebuild = |(index, token): (usize, &TokenTree)| {
        let TokenTree::Group(group) = token else {
            return token.clone();
        };
        let (before, after) = (tokens[..index].last(), tokens.get(index + 1));
        let (delimiter, span) = match group.delimiter() {
            Delimiter::None if needs_parentheses(before, group, after) => {
                (Delimiter::Parenthesis, macro_span(group.span()))
            }
            delimiter => (delimiter, group.span()),
        };
        let mut group = Group::new(delimiter, protect(group.stream()));
        group.set_span(span);
        group.into()
    };
    tokens.iter().enumerate().map(rebuild).collect()
}

fn needs_parentheses(
    before: Option<&TokenTree>,
    fragment: &Group,
    after: Option<&TokenTree>,
) -> bool {
    let separates = |token: &TokenTree| is_punct(token, ',') || is_punct(token, ';');
    if before.is_none_or(separates) && after.is_none_or(separates) {
        return false;
    }
    match Vec::from_iter(fragment.stream()).as_slice() {
        // Patterns and const arguments take `-1` but not `(-1)`. Only a method call binds tighter.
        [minus, TokenTree::Literal(_)] if is_punct(minus, '-') => {
            matches!(after, Some(TokenTree::Punct(dot)) if dot.as_char() == '.' && dot.spacing() == Spacing::Alone)
        }
        [first, bounds @ ..] if is_word(first, "dyn") => {
            bounds.iter().any(|token| is_punct(token, '+'))
        }
        _ => matches!(
            syn::parse2(fragment.stream()),
            Ok(Expr::Binary(_)
                | Expr::Cast(_)
                | Expr::Closure(_)
                | Expr::If(_)
                | Expr::Match(_)
                | Expr::Range(_)
                | Expr::Reference(_)
                | Expr::Unary(_))
        ),
    }
}
