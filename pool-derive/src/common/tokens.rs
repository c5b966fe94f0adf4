//! Small questions about tokens.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote_spanned};
use syn::ext::IdentExt;
use syn::{Expr, ExprLit, Lit, LitStr};

/// The tokens without the invisible groups that `macro_rules!` puts around its fragments.
pub(crate) fn flatten(tokens: TokenStream) -> Vec<TokenTree> {
    let open = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => flatten(group.stream()),
        token => vec![token],
    };
    tokens.into_iter().flat_map(open).collect()
}

/// The `self` of a method of ours, which the user's expressions cannot see.
pub(crate) fn receiver() -> TokenStream {
    quote_spanned!(Span::mixed_site()=> self)
}

/// A parameter or a variable of ours, which the user's expressions cannot see.
///
/// Hygiene does not hide the user's constants, and one of the same name would make it a pattern.
pub(crate) fn local(name: &str) -> Ident {
    format_ident!("__{name}", span = Span::mixed_site())
}

/// `short`, or else a name that nobody types, for a generic parameter that must not capture a name
/// in `code`. A macro there may expand to any name.
pub(crate) fn unused_name(short: &str, code: &TokenStream) -> Ident {
    let may_be_taken = |token: &TokenTree| match token {
        TokenTree::Ident(name) => name.unraw() == short,
        token => is_punct(token, '!'),
    };
    match contains(code, &may_be_taken) {
        true => format_ident!("__{short}"),
        false => format_ident!("{short}"),
    }
}

/// Whether any token, however deeply nested, passes `test`.
pub(crate) fn contains(tokens: impl ToTokens, test: &impl Fn(&TokenTree) -> bool) -> bool {
    tokens
        .into_token_stream()
        .into_iter()
        .any(|token| match &token {
            TokenTree::Group(group) => contains(group.stream(), test),
            token => test(token),
        })
}

/// `group`, in the same place, with other contents.
pub(crate) fn with_contents(group: &Group, contents: TokenStream) -> TokenTree {
    let mut new = Group::new(group.delimiter(), contents);
    new.set_span(group.span());
    new.into()
}

pub(crate) fn is_group(token: &TokenTree, delimiter: Delimiter) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == delimiter)
}

pub(crate) fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

pub(crate) fn is_word(token: &TokenTree, wanted: &str) -> bool {
    matches!(token, TokenTree::Ident(word) if word == wanted)
}

/// The expression inside any invisible groups.
pub(crate) fn ungroup(expr: &Expr) -> &Expr {
    match expr {
        Expr::Group(group) => ungroup(&group.expr),
        expr => expr,
    }
}

/// The expression inside any invisible groups and parentheses.
pub(crate) fn unwrap(expr: &Expr) -> &Expr {
    match ungroup(expr) {
        Expr::Paren(paren) => unwrap(&paren.expr),
        expr => expr,
    }
}

pub(crate) fn string_literal(expr: &Expr) -> Option<&LitStr> {
    match ungroup(expr) {
        Expr::Lit(ExprLit {
            lit: Lit::Str(text),
            ..
        }) => Some(text),
        _ => None,
    }
}
