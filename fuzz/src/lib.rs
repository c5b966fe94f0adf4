//! What the fuzz targets share: how text becomes tokens, and what a macro may answer.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::parse::Parse;
use syn::{Expr, Field, Item, Type};

/// The tokens of `text`, in which `$(...)` stands for a fragment from `macro_rules!`.
pub fn tokens(text: &str) -> Option<TokenStream> {
    with_fragments(text.parse().ok()?)
}

fn with_fragments(tokens: TokenStream) -> Option<TokenStream> {
    let mut output = TokenStream::new();
    let mut tokens = tokens.into_iter();
    while let Some(token) = tokens.next() {
        output.extend([match token {
            TokenTree::Punct(dollar) if dollar.as_char() == '$' => fragment(tokens.next()?)?,
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), with_fragments(group.stream())?).into()
            }
            token => token,
        }]);
    }
    Some(output)
}

fn fragment(token: TokenTree) -> Option<TokenTree> {
    let TokenTree::Group(group) = token else {
        return None;
    };
    let inside = with_fragments(group.stream())?;
    let is_fragment = is::<Expr>(&inside) || is::<Type>(&inside);
    is_fragment.then(|| Group::new(Delimiter::None, inside).into())
}

/// Whether rustc would hand `item` to a macro. It refuses a field named `_` and the lifetime `'Self`,
/// which syn accepts.
pub fn is_valid_item(item: &TokenStream) -> bool {
    let is_unnamed = |field: &Field| field.ident.as_ref().is_some_and(|name| name == "_");
    let text = item.to_string();
    match syn::parse_str(&text) {
        _ if text.contains("'Self") => false,
        Ok(Item::Struct(item)) => !item.fields.iter().any(is_unnamed),
        Ok(Item::Enum(item)) => !item
            .variants
            .iter()
            .flat_map(|variant| &variant.fields)
            .any(is_unnamed),
        other => other.is_ok(),
    }
}

/// Whether `tokens` are a `T` to a parser that, like rustc, does not see invisible groups.
fn is<T: Parse>(tokens: &TokenStream) -> bool {
    syn::parse_str::<T>(&tokens.to_string()).is_ok()
}

/// Panics unless `output` is a list of items or a block. A `compile_error!` may be part of either.
pub fn assert_valid(output: &TokenStream) {
    assert!(
        is::<syn::File>(output) || is::<syn::Block>(output),
        "not valid Rust: {output}"
    );
}
