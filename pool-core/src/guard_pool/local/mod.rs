//! The guard pool for one thread: the engine of `guard_pool`, on a store with no atomics.

mod guard;
#[cfg(feature = "std")]
mod per_thread;
mod store;

use alloc::boxed::Box;
use alloc::rc::Rc;

pub use self::guard::{LocalPooled, OwnedLocalPooled};
#[cfg(feature = "std")]
pub use self::per_thread::{ThreadLocalPool, ThreadSlot};
use self::store::LocalStore;
use crate::blueprint::Blueprint;
use crate::guard_pool::{Engine, Store, api};

/// A pool that hands out guards on one thread. A dropped guard's object is reset before it can be
/// taken again.
///
/// It has the policies, methods and promises of `SharedPool`, but takes and parks objects without
/// atomics, and does not pad them. Its objects and its factory need not be `Send`, and it needs only
/// `alloc`. For a pool on each thread, use the `thread_local` form of `pool!`.
///
/// # Your code
///
/// A factory, hook, reset or `Drop` may use the same pool. A panic in one passes through the call
/// that ran it: the object is dropped, and another is built in its place when one is needed.
///
/// # Example
///
/// ```
/// use std::rc::Rc;
/// use pool_core::{LocalPool, Policy, Poolable};
///
/// #[derive(Poolable)]
/// struct Page {
///     #[keep]
///     site: Rc<str>,
///     #[reset]
///     html: String,
/// }
///
/// let site: Rc<str> = Rc::from("Recipes");
/// let new_page = move || Page { site: Rc::clone(&site), html: String::new() };
/// let pages = LocalPool::from_fn("pages", Policy::new().max(1), new_page)?;
///
/// pages.acquire()?.html.push_str("<h1>Soup</h1>");
/// let page = pages.acquire()?;
/// assert_eq!((&*page.site, &*page.html), ("Recipes", ""));
/// # Ok::<(), pool_core::Error>(())
/// ```
pub struct LocalPool<T> {
    engine: Engine<T, LocalStore<T>>,
}

api::create!(LocalPool);
api::acquire!(LocalPool, LocalPooled, OwnedLocalPooled, Rc);
api::capacity!(LocalPool);
api::counters!(LocalPool, "Each is O(1).");
