//! What games build on top of pools. Nothing in the pools depends on it.

#[cfg(feature = "std")]
mod batches;
#[cfg(feature = "std")]
mod flyweight;
mod registry;
mod side_table;
mod sizer;
mod spawn_rate;

#[cfg(feature = "std")]
pub use self::batches::Batches;
#[cfg(feature = "std")]
pub use self::flyweight::{Flyweight, Flyweights};
pub use self::registry::{PoolId, Pools};
pub use self::side_table::SideTable;
pub use self::sizer::{Advice, Sizer};
pub use self::spawn_rate::SpawnRate;
