//! An attribute macro that changes a type after a derive has read it.

use proc_macro::{Group, TokenStream, TokenTree};

/// Puts its argument first among the fields of a struct with braces, or of an enum's last variant.
#[proc_macro_attribute]
pub fn add_field(field: TokenStream, item: TokenStream) -> TokenStream {
    add(field, item)
}

fn add(field: TokenStream, item: TokenStream) -> TokenStream {
    let mut tokens = Vec::from_iter(item);
    let is_enum = tokens.iter().any(|token| token.to_string() == "enum");
    tokens.pop_if(|last| last.to_string() == ",");
    let Some(TokenTree::Group(body)) = tokens.last_mut() else {
        panic!("expected braces");
    };
    let inside = if is_enum {
        add(field, body.stream())
    } else {
        TokenStream::from_iter([field, body.stream()])
    };
    *body = Group::new(body.delimiter(), inside);
    tokens.into_iter().collect()
}
