//! `decode`, and the containers' `deserialize_in_place`.
//!
//! The workspace runs this without serde_derive's `deserialize_in_place`, and `tests/in-place` with it.

#[expect(
    dead_code,
    unused_imports,
    reason = "most of it serves the pools' suites"
)]
#[path = "../support/mod.rs"]
mod support;

mod computed;
mod containers;
mod depth;
mod lives;
mod message;
mod no_leak;
mod skipped;
mod warm;

use pool_core::{Poolable, decode};
use serde::Deserialize;

/// Whether derived structs deserialise in place in this build.
const IN_PLACE: bool = matches!(env!("CARGO_PKG_NAME").as_bytes(), b"in-place");

fn from_json<'de, T: Poolable + Deserialize<'de>>(
    object: &mut T,
    json: &'de [u8],
) -> serde_json::Result<()> {
    decode(object, &mut serde_json::Deserializer::from_slice(json))
}

fn from_postcard<'de, T: Poolable + Deserialize<'de>>(
    object: &mut T,
    bytes: &'de [u8],
) -> postcard::Result<()> {
    decode(object, &mut postcard::Deserializer::from_bytes(bytes))
}
