//! What a struct that a derive declares takes from the user's type, apart from its generics.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, LitStr, Meta, Visibility};

use super::attrs::{is_attr, named};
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

/// The docs among `attrs`, with links through `Self` still leading to the `user`'s type.
pub(crate) fn docs(user: &Ident, attrs: &[Attribute]) -> TokenStream {
    let copy = |attr: &Attribute| match &attr.meta {
        Meta::NameValue(doc) => Some(match string_literal(&doc.value) {
            Some(text) => {
                let relinked = text.value().replace("Self::", &format!("{user}::"));
                let text = LitStr::new(&relinked, Span::call_site());
                quote!(#[doc = #text])
            }
            None => attr.to_token_stream(),
        }),
        _ => hidden(attr),
    };
    named(attrs, &["doc"]).filter_map(copy).collect()
}

/// `#[doc(hidden)]`, if that is what `attr` says.
pub(crate) fn hidden(attr: &Attribute) -> Option<TokenStream> {
    let list = attr.meta.require_list().ok()?;
    let hides = is_attr(&list.path, "doc") && contains(&list.tokens, &|it| is_word(it, "hidden"));
    hides.then(|| quote!(#[doc(hidden)]))
}
