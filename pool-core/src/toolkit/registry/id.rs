//! The typed name of one pool in a registry.

use core::fmt;
use core::marker::PhantomData;
use core::num::NonZeroU64;

use crate::stamp::key_traits;

/// Names one `Pool<T>` in a [`Pools`](crate::Pools).
///
/// It reaches its own pool or nothing: never a later pool of the same name, and never a pool of
/// another `Pools`. It is 8 bytes, also in an `Option`, and `Copy + Send + Sync` for every `T`.
/// Ids sort in creation order.
///
/// # Example
///
/// ```
/// use pool_core::{Policy, PoolId, Pools};
///
/// let mut pools = Pools::new();
/// let old: PoolId<String> = pools.create("labels", Policy::new(), String::new())?;
/// pools.unload_scene();
/// let new = pools.create("labels", Policy::new(), String::new())?;
/// assert!(!pools.contains(old) && pools.contains(new));
/// # Ok::<(), pool_core::Error>(())
/// ```
pub struct PoolId<T> {
    pub(super) stamp: NonZeroU64,
    object: PhantomData<fn() -> T>,
}

impl<T> PoolId<T> {
    pub(super) const fn new(stamp: NonZeroU64) -> Self {
        Self {
            stamp,
            object: PhantomData,
        }
    }
}

key_traits!(PoolId by stamp);

impl<T> fmt::Debug for PoolId<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PoolId({:x})", self.stamp)
    }
}
