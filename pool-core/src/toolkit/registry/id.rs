//! The typed name of one pool in a registry.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::num::NonZeroU64;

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

// By hand, since the derives would ask the same traits of `T`.

impl<T> Clone for PoolId<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for PoolId<T> {}

impl<T> PartialEq for PoolId<T> {
    fn eq(&self, other: &Self) -> bool {
        self.stamp == other.stamp
    }
}

impl<T> Eq for PoolId<T> {}

impl<T> PartialOrd for PoolId<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for PoolId<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.stamp.cmp(&other.stamp)
    }
}

impl<T> Hash for PoolId<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.stamp.hash(state);
    }
}

impl<T> fmt::Debug for PoolId<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PoolId({:x})", self.stamp)
    }
}
