//! What the tests of `Pool` and of `SharedPool` share.

mod objects;
mod panics;
mod probe;
pub mod random;
mod scarcity;
mod warnings;

pub use objects::{Empty, Enemy, Message, Page};
pub use panics::{inject_panic, panicked};
pub use probe::{Call, Lab, Probe};
pub use scarcity::at_every_allocation;
pub use warnings::logged;

use pool_core::{Growth, Policy};

#[global_allocator]
static HEAP: heap_meter::Meter = heap_meter::Meter;

/// A pool of exactly `size` objects.
pub const fn fixed(size: usize) -> Policy {
    Policy::new().growth(Growth::Fixed).max(size)
}

/// A pool that doubles from `prewarm` to `max`.
pub const fn doubling(prewarm: usize, max: usize) -> Policy {
    Policy::new().prewarm(prewarm).max(max)
}
