//! The stored forms, as a game that saves to files meets them.

mod cuts;
mod damage;
mod embedded_policies;
mod policies;
mod runs;
mod version_1;
mod version_2;
mod world;

#[global_allocator]
static HEAP: heap_meter::Meter = heap_meter::Meter;
