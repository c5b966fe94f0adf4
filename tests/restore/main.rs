//! `Restorable` and its derive, as a game with several pools meets them.

#![deny(warnings)]

#[expect(
    dead_code,
    unused_imports,
    reason = "most of it serves the pools' suites"
)]
#[path = "../support/mod.rs"]
mod support;

mod all_or_nothing;
mod generics;
mod hooks;
mod shapes;
mod skipped;
mod snapshots;
