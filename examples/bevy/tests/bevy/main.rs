//! The pool and its macros inside a real Bevy app.

mod bullets;
mod derives;

#[global_allocator]
static HEAP: heap_meter::Meter = heap_meter::Meter;
