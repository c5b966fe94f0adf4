//! The guards that hold a local pool's objects.

use alloc::rc::Rc;

use super::LocalPool;
use super::store::LocalNode;
use crate::Poolable;
use crate::guard_pool::api;

/// An object borrowed from a [`LocalPool`]. Dropping it ends the life.
///
/// It stays on its pool's thread. A guard that is forgotten keeps its place in the pool for good.
///
/// With `std`, a guard that is dropped while its thread is panicking is [discarded](Self::discard), since
/// its `#[keep]` fields may be half updated. A second panic, in the hook or the reset, is caught.
///
/// # Example
///
/// ```
/// use pool_core::{LocalPool, Policy};
///
/// let lines: LocalPool<String> = LocalPool::new("lines", Policy::new().max(1))?;
/// let mut line = lines.acquire()?;
/// line.push_str("secret");
/// drop(line);
/// assert_eq!(*lines.acquire()?, "");
/// # Ok::<(), pool_core::Error>(())
/// ```
#[must_use = "dropping the guard gives the object back at once"]
pub struct LocalPooled<'a, T: Poolable> {
    pool: &'a LocalPool<T>,
    /// `None` only while the guard is ending.
    node: Option<LocalNode<T>>,
}

/// Like [`LocalPooled`], but it keeps its pool alive through an `Rc`, and so borrows nothing.
///
/// # Example
///
/// ```
/// use std::rc::Rc;
/// use pool_core::{LocalPool, Policy};
///
/// let lines = Rc::new(LocalPool::<String>::new("lines", Policy::new())?);
/// let mut line = lines.acquire_owned()?;
/// let callback: Box<dyn FnOnce()> = Box::new(move || line.push_str("hello"));
/// callback();
/// assert_eq!(lines.in_use(), 0);
/// # Ok::<(), pool_core::Error>(())
/// ```
#[must_use = "dropping the guard gives the object back at once"]
pub struct OwnedLocalPooled<T: Poolable> {
    pool: Rc<LocalPool<T>>,
    node: Option<LocalNode<T>>,
}

api::guard!(LocalPooled<'a>, &'a LocalPool<T>, LocalNode<T>);
api::guard!(OwnedLocalPooled, Rc<LocalPool<T>>, LocalNode<T>);
