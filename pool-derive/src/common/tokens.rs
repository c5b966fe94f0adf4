//! Small questions about tokens and their spans.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote_spanned};
use syn::ext::IdentExt;
use syn::{Expr, ExprLit, Lit, LitStr};

use super::host::in_editor;

/// The spans of the first and the last token. Stable Rust cannot join them.
pub(crate) fn ends(tokens: impl ToTokens) -> (Span, Span) {
    let mut spans = flatten(tokens.into_token_stream())
        .into_iter()
        .map(|token| token.span());
    let first = spans.next().unwrap_or_else(Span::call_site);
    (first, spans.last().unwrap_or(first))
}

/// The tokens without the invisible groups that `macro_rules!` puts around its fragments.
pub(crate) fn flatten(tokens: TokenStream) -> Vec<TokenTree> {
    let open = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => flatten(group.stream()),
        token => vec![token],
    };
    tokens.into_iter().flat_map(open).collect()
}

/// The span for a token of ours whose errors belong at the user's `place`.
///
/// An editor takes two tokens with one span for the same thing, and would hover over, jump to and
/// rename ours with the user's. So there, only the user's own tokens have their spans.
pub(crate) fn blamed_on(place: Span) -> Span {
    if in_editor() {
        Span::call_site()
    } else {
        place
    }
}

/// A span that errors show at `place`, but that lints and hygiene know to be the macro's.
pub(crate) fn generated_at(place: Span) -> Span {
    Span::mixed_site().located_at(blamed_on(place))
}

/// `tokens`, which errors show at `place`. They resolve as before.
pub(crate) fn located_at(tokens: TokenStream, place: impl ToTokens) -> TokenStream {
    let (start, end) = ends(place);
    let relocate = |(index, mut token): (usize, TokenTree)| {
        token.set_span(
            token
                .span()
                .located_at(blamed_on(if index == 0 { start } else { end })),
        );
        token
    };
    tokens.into_iter().enumerate().map(relocate).collect()
}

/// The same name, marked as the macro's, so that using a `#[deprecated]` item does not warn.
/// An editor could not rename it then.
pub(crate) fn generated(name: &Ident) -> Ident {
    let mut name = name.clone();
    if !in_editor() {
        name.set_span(Span::call_site().located_at(name.span()));
    }
    name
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
    let prefix = if contains(code, &may_be_taken) {
        "__"
    } else {
        ""
    };
    format_ident!("{prefix}{short}")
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
