//! Each page of the manual as a doctest. The README is tested as `pool-core`'s front page.

#![cfg(doctest)]

#[doc = include_str!("../../../docs/migrating.md")]
mod migrating {}

#[doc = include_str!("../../../docs/scenes.md")]
mod scenes {}

#[doc = include_str!("../../../docs/sizing.md")]
mod sizing {}
