//! The guards that hold a shared pool's objects.

use alloc::sync::Arc;

use super::SharedPool;
use super::store::SharedNode;
use crate::Poolable;
use crate::guard_pool::api;

/// An object borrowed from a [`SharedPool`]. Dropping it, on any thread, ends the life.
///
/// It is `Send` and `Sync` when `T` is both, so it can be held across `.await`. A guard that is
/// forgotten keeps its place in the pool for good.
///
/// A guard that is dropped while its thread is panicking is [discarded](Self::discard), since
/// its `#[keep]` fields may be half updated. A second panic, in the hook or the reset, is caught.
///
/// # Example
///
/// ```
/// use pool_core::{Policy, SharedPool};
///
/// let lines: SharedPool<String> = SharedPool::new("lines", Policy::new().max(1))?;
/// let mut line = lines.acquire()?;
/// line.push_str("secret");
/// drop(line);
/// assert_eq!(*lines.acquire()?, "");
/// # Ok::<(), pool_core::Error>(())
/// ```
#[must_use = "dropping the guard gives the object back at once"]
pub struct Pooled<'a, T: Poolable> {
    pool: &'a SharedPool<T>,
    /// `None` only while the guard is ending.
    node: Option<SharedNode<T>>,
}

/// Like [`Pooled`], but it keeps its pool alive through an `Arc`, and so borrows nothing.
///
/// # Example
///
/// ```
/// use std::sync::Arc;
/// use pool_core::{Policy, SharedPool};
///
/// let lines = Arc::new(SharedPool::<String>::new("lines", Policy::new())?);
/// let mut line = lines.acquire_owned()?;
/// std::thread::spawn(move || line.push_str("hello")).join().unwrap();
/// assert_eq!(lines.in_use(), 0);
/// # Ok::<(), pool_core::Error>(())
/// ```
#[must_use = "dropping the guard gives the object back at once"]
pub struct OwnedPooled<T: Poolable> {
    pool: Arc<SharedPool<T>>,
    node: Option<SharedNode<T>>,
}

api::guard!(Pooled<'a>, &'a SharedPool<T>, SharedNode<T>);
api::guard!(OwnedPooled, Arc<SharedPool<T>>, SharedNode<T>);
