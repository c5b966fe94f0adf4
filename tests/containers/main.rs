//! `PoolVec` and `PoolOption`, as a user sees them.

#[expect(
    dead_code,
    unused_imports,
    reason = "most of it serves the pools' suites"
)]
#[path = "../support/mod.rs"]
mod support;

mod conventions;
mod element;
mod model;
mod other_crates;
mod owners;
mod retained_bytes;
mod traits;
