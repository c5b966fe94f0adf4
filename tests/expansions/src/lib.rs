//! The source of `pool-derive` as an ordinary library, which a proc-macro crate cannot be.

#[path = "../../../pool-derive/src/common/mod.rs"]
mod common;
#[path = "../../../pool-derive/src/pool/mod.rs"]
mod pool;
#[path = "../../../pool-derive/src/poolable/mod.rs"]
mod poolable;
#[path = "../../../pool-derive/src/restorable/mod.rs"]
mod restorable;

use proc_macro2::TokenStream;

use crate::common::host::IN_EDITOR;

/// Runs `expand` as the macros run in rust-analyzer.
pub fn in_editor<T>(expand: impl FnOnce() -> T) -> T {
    let before = IN_EDITOR.replace(true);
    let output = expand();
    IN_EDITOR.set(before);
    output
}

/// `#[derive(Poolable)]`.
pub fn derive(item: TokenStream) -> TokenStream {
    poolable::run(item)
}

/// `#[poolable(options)]`.
pub fn poolable(options: TokenStream, item: TokenStream) -> TokenStream {
    poolable::attribute::run(options, item)
}

/// `#[derive(Restorable)]`.
pub fn restorable(item: TokenStream) -> TokenStream {
    restorable::run(item)
}

/// `pool!`.
pub fn pool(tokens: TokenStream) -> TokenStream {
    pool::run(tokens)
}
