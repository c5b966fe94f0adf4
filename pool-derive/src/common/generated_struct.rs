//! What a struct that a derive declares takes from the user's type, apart from its generics.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, DeriveInput, LitStr, Visibility};

use super::attrs::named;
use super::spans::macro_ident;
use super::tokens::{contains, flatten, is_word, string_literal};

/// The user's name, followed by `suffix`.
pub(crate) fn name(user: &Ident, suffix: &str) -> Ident {
    macro_ident(&format_ident!("{user}{suffix}", span = user.span()))
}

/// The same visibility, with `pub` marked as the macro's. Lints go by an item's first token, and
/// would ask for derives that the user never wanted.
pub(crate) fn visibility(vis: &Visibility) -> TokenStream {
    let mut tokens = flatten(vis.to_token_stream());
    if let Some(TokenTree::Ident(keyword)) = tokens.first_mut() {
        keyword.set_span(Span::call_site());
    }
    tokens.into_iter().collect()
}

/// A `summary` that links to the user's type, whose docs are not copied.
pub(crate) fn docs(user: &DeriveInput, summary: &str) -> TokenStream {
    let hidden = hidden(&user.attrs);
    quote!(#[doc = #summary] #hidden)
}

/// The prose of a field's docs, or else `otherwise`. A copy of a code block would be one more doctest.
pub(crate) fn field_docs(user: &Ident, attrs: &[Attribute], otherwise: &str) -> TokenStream {
    let literal = |attr: &Attribute| {
        string_literal(&attr.meta.require_name_value().ok()?.value).map(LitStr::value)
    };
    let written = Vec::from_iter(named(attrs, &["doc"]).filter_map(literal)).join("\n");
    let prose = without_code(&written).replace("Self::", &format!("{user}::"));
    let text = if prose.is_empty() { otherwise } else { &prose };
    let hidden = hidden(attrs);
    quote!(#[doc = #text] #hidden)
}

/// Spaces are collapsed, so that nothing which is left can be read as an indented block.
fn without_code(markdown: &str) -> String {
    let (mut prose, mut fence) = (String::new(), None::<&str>);
    for line in markdown.lines() {
        // A fence may stand in a quote or a list.
        let text = line.trim_start_matches(|c: char| {
            c.is_whitespace() || c.is_ascii_digit() || ">-*+.)".contains(c)
        });
        let marks = &text[..text.len() - text.trim_start_matches(['`', '~']).len()];
        let is_indented =
            line.starts_with("     ") && (prose.is_empty() || prose.ends_with("\n\n"));
        match fence {
            Some(open) => fence = fence.filter(|_| !marks.starts_with(open)),
            None if marks.len() >= 3 => fence = Some(marks),
            None if is_indented => {}
            None => prose += &(Vec::from_iter(line.split_whitespace()).join(" ") + "\n"),
        }
    }
    prose.trim().to_owned()
}

fn hidden(attrs: &[Attribute]) -> Option<TokenStream> {
    let hides = |attr| contains(attr, &|token| is_word(token, "hidden"));
    named(attrs, &["doc"])
        .any(hides)
        .then(|| quote!(#[doc(hidden)]))
}
