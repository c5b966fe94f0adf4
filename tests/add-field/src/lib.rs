//! An attribute macro that changes a struct after a derive has read it.

use proc_macro::{Group, TokenStream, TokenTree};

/// Puts its argument first among the fields of a struct with braces.
#[proc_macro_attribute]
pub fn add_field(mut field: TokenStream, item: TokenStream) -> TokenStream {
    let mut tokens = Vec::from_iter(item);
    let Some(TokenTree::Group(fields)) = tokens.last_mut() else {
        panic!("expected a struct with braces");
    };
    field.extend(fields.stream());
    *fields = Group::new(fields.delimiter(), field);
    tokens.into_iter().collect()
}
