//! Object pools for games and servers, in which a forgotten reset is a compile error.
//!
//! Put a rule on each field, and [`#[derive(Poolable)]`](macro@Poolable) writes the reset. Add a
//! field and forget its rule, and the build stops.
//!
//! ```
//! use pool_core::{Poolable, pool};
//!
//! #[derive(Default, Poolable)]
//! struct Bullet {
//!     #[reset(required)] position: [f32; 2], // every spawn must give it
//!     #[reset = 3.0] lifetime: f32,
//!     #[reset] hits: Vec<u32>,               // emptied; the allocation stays
//! }
//!
//! let mut bullets = pool!(<Bullet> { prewarm: 64, max: 512 });
//! let shot = bullets.spawn_from(BulletArgs { position: [0.0, 1.0] })?;
//! bullets[shot].hits.push(7);
//! bullets.release(shot);
//!
//! let next = bullets.spawn_from(BulletArgs { position: [2.0, 0.0] })?;
//! assert!(bullets[next].hits.is_empty() && !bullets.contains(shot));
//! # Ok::<(), pool_core::Exhausted>(())
//! ```
//!
//! # Where to look
//!
//! | To | Use | Read |
//! | --- | --- | --- |
//! | Turn a `Vec` into a pool | | [Start here](manual::start) |
//! | Update many objects each frame | [`Pool`], [`PoolHandle`] | [Games](manual::games), [Engines](manual::engines) |
//! | Say how each field is reset | [`Poolable`](macro@Poolable), [`PoolVec`], [`PoolOption`] | [Rules](manual::rules), and [their errors](manual::rule_errors) |
//! | Declare a pool | [`pool!`], [`Policy`] | [Declaring](manual::declaring), [Choosing a pool](manual::pools) |
//! | Lend objects to requests or tasks | [`SharedPool`], [`LocalPool`] | [Servers](manual::servers) |
//! | Save, load and roll back | [`Snapshot`], [`Restorable`](macro@restorable::Restorable), [`SideTable`] | [Saving](manual::saving) |
//! | Organise a scene | [`Pools`], [`Flyweights`], [`Batches`] | [Scenes](manual::scenes) |
//! | Choose sizes | [`Sizer`], [`SpawnRate`] | [Sizing](manual::sizing), [Performance](manual::performance) |
//! | Come from another pool | | [Migrating](manual::migrating) |
//!
//! # Features
//!
//! `std`, `derive` and `log` are on by default. `serde`, `rayon` and `spawn-sites` are not, and nor
//! are `bytes`, `smallvec`, `indexmap` and `bumpalo`, which make [those crates'
//! collections](trait@Poolable#other-crates-types) poolable. Without `std` the crate needs only
//! `alloc` and atomic compare-and-swap.

#![cfg_attr(docsrs, feature(doc_cfg))]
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
mod cold_name;
mod containers;
mod copying;
#[cfg(feature = "serde")]
mod decode;
mod error;
mod guard_pool;
mod handle;
mod life;
// `tests/docs` runs its code blocks.
#[cfg(all(doc, not(doctest)))]
pub mod manual;
mod message;
mod policy;
mod policy_checks;
mod pool;
mod poolable;
pub mod restorable;
mod stamp;
mod stats;
#[cfg(feature = "serde")]
mod stored;
pub mod testing;
mod toolkit;

pub use args::SpawnArgs;
pub use containers::{PoolOption, PoolVec};
#[cfg(feature = "serde")]
pub use decode::decode;
pub use error::{Error, Exhausted};
#[cfg(feature = "std")]
pub use guard_pool::local::ThreadLocalPool;
pub use guard_pool::local::{LocalPool, LocalPooled, OwnedLocalPooled};
#[cfg(feature = "std")]
pub use guard_pool::shared::{OwnedPooled, Pooled, SharedPool, StaticPool};
pub use handle::PoolHandle;
pub use policy::{Growth, Overflow, Policy};
pub use pool::{Pool, Snapshot, iter};
pub use poolable::Poolable;
pub use stats::Stats;
pub use toolkit::{Advice, PoolId, Pools, SideTable, Sizer, SpawnRate};
#[cfg(feature = "std")]
pub use toolkit::{Batches, Flyweight, Flyweights};

#[cfg(feature = "derive")]
pub use pool_derive::{Poolable, pool, poolable};
