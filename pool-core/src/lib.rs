// The README is the front page. Its names link to the items, since a link's first definition wins,
// and the style hides what only a clone has: the pictures, and the links to the manual.
//! [`Poolable`]: macro@Poolable
//! [`pool!`]: pool!
//! [`Policy`]: Policy
//! [`Pool`]: Pool
//! [`SharedPool`]: SharedPool
//! [`Pools`]: Pools
//! [`Flyweights`]: Flyweights
//! [`Batches`]: Batches
//! [`SpawnRate`]: SpawnRate
//! [`Sizer`]: Sizer
//! [`assert_no_leak`]: testing::assert_no_leak
//!
//! <style>
//! .top-doc img { display: none }
//! .top-doc a:is([href$=".md"], [href^="LICENSE"]) { color: inherit; pointer-events: none }
//! </style>
//!
#![doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
#![no_std]
#![warn(missing_docs, unreachable_pub)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[doc(hidden)]
pub mod __private;
#[cfg(feature = "std")]
mod batches;
mod error;
#[cfg(feature = "std")]
mod flyweight;
mod handle;
mod life;
mod message;
mod policy;
mod pool;
mod poolable;
mod pools;
#[cfg(feature = "std")]
mod shared;
mod sizer;
mod spawn_rate;
mod stamp;
mod stats;
pub mod testing;

#[cfg(feature = "std")]
pub use batches::Batches;
pub use error::{Error, Exhausted};
#[cfg(feature = "std")]
pub use flyweight::{Flyweight, Flyweights};
pub use handle::PoolHandle;
pub use policy::{Growth, Overflow, Policy};
pub use pool::{Pool, iter};
pub use poolable::Poolable;
pub use pools::{PoolId, Pools};
#[cfg(feature = "std")]
pub use shared::{OwnedPooled, Pooled, SharedPool};
pub use sizer::{Advice, Sizer};
pub use spawn_rate::SpawnRate;
pub use stats::Stats;

#[cfg(feature = "derive")]
pub use pool_derive::{Poolable, pool, poolable};
