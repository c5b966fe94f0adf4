//! Object pools in which a forgotten reset is a compile error.

#![no_std]
#![warn(missing_docs, unreachable_pub)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod error;
mod handle;
mod life;
mod message;
mod policy;
mod pool;
mod poolable;
#[cfg(feature = "std")]
mod shared;
mod stamp;
mod stats;

pub use error::{Error, Exhausted};
pub use handle::PoolHandle;
pub use policy::{Growth, Overflow, Policy};
pub use pool::{Pool, iter};
pub use poolable::Poolable;
#[cfg(feature = "std")]
pub use shared::{OwnedPooled, Pooled, SharedPool};
#[cfg(feature = "std")]
#[doc(hidden)]
pub use shared::{StaticPool, Unbuilt}; // Until `__private` re-exports them.
pub use stats::Stats;
