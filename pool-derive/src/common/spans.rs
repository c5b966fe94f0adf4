//! Where rustc shows an error in generated code, and whose code it takes that for.
//!
//! A span has a location, which errors point at, and a context, by which names resolve and lints
//! tell a macro's code from the user's.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;

use super::host::in_editor;
use super::tokens::flatten;

/// The spans of the first and the last token. Stable Rust cannot join them.
pub(crate) fn ends(tokens: impl ToTokens) -> (Span, Span) {
    let mut spans = flatten(tokens.into_token_stream())
        .into_iter()
        .map(|token| token.span());
    let first = spans.next().unwrap_or_else(Span::call_site);
    (first, spans.last().unwrap_or(first))
}

/// Makes a token of ours the user's own, at `place`.
///
/// An editor takes two tokens with one span for the same thing, and would hover over, jump to and
/// rename ours with the user's. So there, only the user's own tokens have their spans.
pub(crate) fn user_span(place: Span) -> Span {
    if in_editor() {
        Span::call_site()
    } else {
        place
    }
}

/// A span that errors show at `place`, but that lints and hygiene know to be the macro's.
pub(crate) fn macro_span(place: Span) -> Span {
    Span::mixed_site().located_at(user_span(place))
}

/// `tokens`, moved to `place` with their contexts unchanged.
pub(crate) fn relocate(tokens: TokenStream, place: impl ToTokens) -> TokenStream {
    let (start, end) = ends(place);
    let moved = |(index, mut token): (usize, TokenTree)| {
        let place = user_span(if index == 0 { start } else { end });
        token.set_span(token.span().located_at(place));
        token
    };
    tokens.into_iter().enumerate().map(moved).collect()
}

/// The same name, marked as the macro's, so that using a `#[deprecated]` item does not warn.
/// An editor could not rename it then.
pub(crate) fn macro_ident(name: &Ident) -> Ident {
    let mut name = name.clone();
    if !in_editor() {
        name.set_span(Span::call_site().located_at(name.span()));
    }
    name
}
