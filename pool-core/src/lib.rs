// The README is the front page. Its names link to the items, since a link's first definition wins,
// and the style hides what only a clone has: the pictures, and the links to the manual.
//! [`Poolable`]: macro@Poolable
//! [`pool!`]: pool!
//! [`Policy`]: Policy
//! [`Pool`]: Pool
//! [`SharedPool`]: SharedPool
//! [`LocalPool`]: LocalPool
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
mod args;
mod atomics;
mod blueprint;
mod containers;
mod error;
mod guard_pool;
mod handle;
mod life;
mod local;
mod message;
mod policy;
mod pool;
mod poolable;
#[cfg(feature = "std")]
mod shared;
mod snapshot;
mod stamp;
mod stats;
#[cfg(feature = "serde")]
mod stored;
pub mod testing;
mod toolkit;

pub use args::SpawnArgs;
pub use containers::{PoolOption, PoolVec, SideTable};
pub use error::{Error, Exhausted};
pub use handle::PoolHandle;
pub use local::{LocalPool, LocalPooled, OwnedLocalPooled};
pub use policy::{Growth, Overflow, Policy};
pub use pool::{Pool, iter};
pub use poolable::Poolable;
#[cfg(feature = "std")]
pub use shared::{OwnedPooled, Pooled, SharedPool};
pub use snapshot::Snapshot;
pub use stats::Stats;
pub use toolkit::{Advice, PoolId, Pools, Sizer, SpawnRate};
#[cfg(feature = "std")]
pub use toolkit::{Batches, Flyweight, Flyweights};

#[cfg(feature = "derive")]
pub use pool_derive::{Poolable, pool, poolable};
