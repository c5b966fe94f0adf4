//! The constructors.

use super::{SharedPool, Unbuilt};
use crate::{Error, Policy, Poolable};

/// # Creating a pool
///
/// Each constructor builds `prewarm` objects. It fails if the [`Policy`] is bad, asks for
/// `RecycleOldest` or `ordered`, or the allocator refuses the storage.
impl<T> SharedPool<T> {
    /// A pool of `T::default()` objects, as [`Pool::new`](crate::Pool::new) makes.
    pub fn new(name: &str, policy: Policy) -> Result<Self, Error>
    where
        T: Poolable + Default,
    {
        Unbuilt::new(name, policy).build()
    }

    /// A pool of clones of `template`, as [`Pool::from_template`](crate::Pool::from_template) makes.
    pub fn from_template(name: &str, policy: Policy, template: T) -> Result<Self, Error>
    where
        T: Poolable + Clone,
    {
        Unbuilt::from_template(name, policy, template).build()
    }

    /// A pool of objects made by `factory`, as [`Pool::from_fn`](crate::Pool::from_fn) makes.
    pub fn from_fn(
        name: &str,
        policy: Policy,
        factory: impl Fn() -> T + Send + Sync + 'static,
    ) -> Result<Self, Error>
    where
        T: Poolable,
    {
        Unbuilt::from_fn(name, policy, factory).build()
    }
}
