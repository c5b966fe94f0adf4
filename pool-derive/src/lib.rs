//! The macros of `pool-core`. Depend on that crate, which re-exports and documents them.

// Only this file touches `proc_macro`, so tests and the fuzzer can run the rest in process.
mod attribute;
mod common;
mod derive;
mod pool;

use proc_macro::TokenStream;

#[proc_macro_derive(Poolable, attributes(reset, keep, poolable))]
pub fn derive_poolable(item: TokenStream) -> TokenStream {
    derive::run(item.into()).into()
}

#[proc_macro_attribute]
pub fn poolable(options: TokenStream, item: TokenStream) -> TokenStream {
    attribute::run(options.into(), item.into()).into()
}

#[proc_macro]
pub fn pool(tokens: TokenStream) -> TokenStream {
    pool::run(tokens.into()).into()
}
