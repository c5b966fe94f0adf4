//! Finds the macro calls in Rust source and expands them, as rustc would.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit::{self, Visit};
use syn::{Attribute, DeriveInput, Item, Macro, Meta, Path};

/// `source`, and below it what the macros make of it, formatted.
pub fn with_expansion(source: &str) -> String {
    let expansion = expand(source).into_iter().map(readable);
    let source = source.replace("\n        ", "\n");
    format!(
        "{}\n\n// expands to\n\n{}",
        source.trim(),
        String::from_iter(expansion)
    )
}

/// The output of each call in `source`.
pub fn expand(source: &str) -> Vec<TokenStream> {
    let mut outputs = Outputs(Vec::new());
    outputs.visit_file(&syn::parse_file(source).unwrap());
    outputs.0
}

struct Outputs(Vec<TokenStream>);

impl Visit<'_> for Outputs {
    fn visit_item(&mut self, item: &Item) {
        let mut item = item.clone();
        let mut attrs = match &mut item {
            Item::Struct(item) => std::mem::take(&mut item.attrs),
            Item::Enum(item) => std::mem::take(&mut item.attrs),
            Item::Union(item) => std::mem::take(&mut item.attrs),
            Item::Fn(item) => std::mem::take(&mut item.attrs),
            _ => Vec::new(),
        };
        if attrs.iter().any(|attr| derives(attr, "Restorable")) {
            self.0
                .push(pool_expansions::restorable(quote!(#(#attrs)* #item)));
        }
        let is_ours = |attr: &Attribute| is(attr.path(), "poolable") || derives_poolable(attr);
        if let Some(index) = attrs.iter().position(is_ours) {
            let call = attrs.remove(index);
            let item = quote!(#(#attrs)* #item);
            self.0.push(match call.meta {
                _ if derives_poolable(&call) => pool_expansions::derive(item),
                Meta::List(list) => pool_expansions::poolable(list.tokens, item),
                _ => pool_expansions::poolable(TokenStream::new(), item),
            });
        }
        visit::visit_item(self, &item);
    }

    fn visit_macro(&mut self, call: &Macro) {
        if is(&call.path, "pool") {
            self.0.push(pool_expansions::pool(call.tokens.clone()));
        }
    }
}

/// What the derive makes of the struct that `#[poolable]` has put in `output`, if any.
pub fn expand_again(output: TokenStream) -> Option<TokenStream> {
    let last = syn::parse2::<syn::File>(output).ok()?.items.pop()?;
    let item: DeriveInput = syn::parse2(last.into_token_stream()).ok()?;
    let derived = item.attrs.iter().any(derives_poolable);
    derived.then(|| pool_expansions::derive(item.into_token_stream()))
}

fn is(path: &Path, name: &str) -> bool {
    path.segments.last().unwrap().ident == name
}

fn derives_poolable(attr: &Attribute) -> bool {
    derives(attr, "Poolable")
}

fn derives(attr: &Attribute, name: &str) -> bool {
    is(attr.path(), "derive") && attr.to_token_stream().to_string().contains(name)
}

fn readable(output: TokenStream) -> String {
    let mut file: syn::File =
        syn::parse2(output.clone()).unwrap_or_else(|_| syn::parse_quote!(fn value() #output));
    // The formatter leaves the inside of a macro call alone.
    for item in &mut file.items {
        let Item::Macro(call) = item else { continue };
        if is(&call.mac.path, "require_std") {
            let (attrs, path, inside) = (&call.attrs, &call.mac.path, &call.mac.tokens);
            *item = syn::parse_quote!(#(#attrs)* #[inside(#path)] #inside);
        }
    }
    prettyplease::unparse(&file)
}
