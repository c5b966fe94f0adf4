//! `#[derive(Poolable)]` and `#[poolable]` on the types that people write.

#![deny(warnings)]

mod attribute_macro;
mod clone_option;
mod computed;
mod containers;
mod default_option;
mod early_return;
mod enums;
mod foreign_attributes;
mod fragments;
mod generics;
mod hooks;
mod hygiene;
mod limits;
mod max_bytes;
mod packed;
mod required;
mod rules;
mod secrets;
mod shapes;
mod starting_values;
mod template;

#[global_allocator]
static METER: heap_meter::Meter = heap_meter::Meter;

/// The object after a reset.
fn reset<T: pool_core::Poolable>(mut object: T) -> T {
    object.reset();
    object
}

/// Implements nothing that a rule could ask for.
#[derive(Debug, PartialEq)]
struct Bare(u8);
