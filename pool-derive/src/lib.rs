//! The macros of `pool-core`. Depend on that crate, which re-exports them.
