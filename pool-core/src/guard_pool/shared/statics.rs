//! What the `static` form of `pool!` declares.

use alloc::sync::Arc;
use core::fmt;
use core::ops::Deref;
use std::sync::OnceLock;

use super::SharedPool;
use crate::blueprint::Blueprint;
use crate::error::or_panic;
use crate::guard_pool::Engine;
use crate::{Policy, Poolable};

/// The type of a `static` that `pool!` declares: a [`SharedPool`] that is created and prewarmed on
/// first use. It derefs to that pool, and so has all its methods.
///
/// Only `pool!` makes one. A function that takes any shared pool should ask for a `&SharedPool<T>`.
///
/// # Example
///
/// ```
/// use pool_core::{StaticPool, pool};
///
/// pool! {
///     static SMALL<Vec<u8>> { factory: || Vec::with_capacity(256) }
///     static LARGE<Vec<u8>> { factory: || Vec::with_capacity(65_536) }
/// }
/// static BY_SIZE: [&StaticPool<Vec<u8>>; 2] = [&SMALL, &LARGE];
///
/// assert!(BY_SIZE[1].acquire()?.capacity() >= 65_536);
/// # Ok::<(), pool_core::Exhausted>(())
/// ```
pub struct StaticPool<T> {
    pub(crate) pool: OnceLock<SharedPool<T>>,
    pub(crate) policy: Policy,
    // These two may run more than once, if threads race to the first use.
    pub(crate) name: fn() -> Arc<str>,
    pub(crate) blueprint: fn() -> Blueprint<T>,
}

impl<T: Poolable> StaticPool<T> {
    /// Publishes an empty pool and then fills it, so that no user code runs under the cell's lock.
    #[cold]
    fn first_use(&self) -> &SharedPool<T> {
        let engine = or_panic(Engine::empty(
            (self.name)(),
            self.policy,
            (self.blueprint)(),
        ));
        let mut ours = Some(SharedPool { engine });
        let pool = self
            .pool
            .get_or_init(|| ours.take().expect("this runs once"));
        if ours.is_none() {
            pool.engine.prewarm_declared();
        }
        pool
    }
}

impl<T: Poolable> Deref for StaticPool<T> {
    type Target = SharedPool<T>;

    #[inline]
    fn deref(&self) -> &SharedPool<T> {
        self.pool.get().unwrap_or_else(|| self.first_use())
    }
}

impl<T: Poolable> fmt::Debug for StaticPool<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        SharedPool::fmt(self, f)
    }
}
