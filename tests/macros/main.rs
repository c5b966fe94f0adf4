//! The four forms of `pool!`.

#![deny(warnings)]

mod fragments;
mod options;
mod statics;
mod thread_locals;
mod types;
mod values;

use pool_core::Poolable;

#[derive(Clone, Debug, Default, PartialEq, Poolable)]
struct Enemy {
    #[reset(template)]
    health: u32,
}

/// Has neither `Default` nor `Clone`.
#[derive(Debug, PartialEq, Poolable)]
struct Socket(#[keep] u16);

#[global_allocator]
static METER: heap_meter::Meter = heap_meter::Meter;
