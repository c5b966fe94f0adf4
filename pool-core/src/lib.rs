//! Object pools in which a forgotten reset is a compile error.

#![no_std]
#![warn(missing_docs, unreachable_pub)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod poolable;
mod stats;

pub use poolable::Poolable;
pub use stats::Stats;
