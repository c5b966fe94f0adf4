//! The pool that threads share. Its methods are in the modules named for their jobs.

// Rustdoc lists the methods in this order.
mod create;

mod acquire;
mod capacity;
mod counters;
mod guard;
mod statics;
mod unbuilt;

mod atomic_box;
mod home;
mod ledger;
mod node;
mod seats;
mod store;
mod sync;
#[cfg_attr(all(test, pool_loom), path = "models/thread.rs")]
mod thread;

#[cfg(all(test, pool_loom))]
mod models;

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::fmt;
use core::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::OnceLock;

pub use self::guard::{OwnedPooled, Pooled};
pub use self::statics::StaticPool;
use self::store::Store;
pub use self::unbuilt::Unbuilt;
use crate::Policy;
use crate::life::Source;

/// A pool that many threads and tasks share. It hands out guards, and a dropped guard's object is
/// reset before anyone else can take it.
///
/// **`max` is exact both ways.** There are never more objects than `max`, and nothing is refused
/// while the held guards and running calls are within `max`, whichever thread parked the spare
/// objects.
///
/// Each thread parks up to 31 objects where it can take them again without a lock. That holds for
/// two threads per core, and at least 64; any more share a mutex. A pool takes 256 bytes for each
/// of those threads, and each object is padded to a multiple of 128 bytes.
///
/// The pool needs the `std` feature. It is `Sync` when `T` is `Send + Sync`, since threads share
/// the template.
///
/// # Your code
///
/// No factory, hook, reset or `Drop` runs under a lock, so each may use the same pool. A panic in
/// one passes through the call that ran it and poisons nothing: the object is dropped, and another
/// is built in its place when one is needed.
///
/// # Example
///
/// ```
/// use pool_core::{Policy, Poolable, SharedPool};
///
/// #[derive(Default, Poolable)]
/// struct Request {
///     #[reset]
///     user: String,
///     #[reset(clear, max_capacity = 64 * 1024)]
///     body: Vec<u8>,
/// }
///
/// let requests: SharedPool<Request> = SharedPool::new("requests", Policy::new().max(2))?;
/// std::thread::scope(|scope| {
///     for user in ["first", "second"] {
///         let requests = &requests;
///         scope.spawn(move || {
///             let mut request = requests.acquire().expect("there is one for each thread");
///             assert_eq!(request.user, "");
///             request.user.push_str(user);
///         });
///     }
/// });
/// # Ok::<(), pool_core::Error>(())
/// ```
pub struct SharedPool<T> {
    store: Store<T>,
    name: Arc<str>,
    policy: Policy,
    source: Source<T>,
    template: OnceLock<Box<T>>,
}

impl<T> fmt::Debug for SharedPool<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedPool")
            .field("name", &self.name)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}

// As for `Pool`. Only the template is ever seen again after a panic without a reset.
impl<T: UnwindSafe> UnwindSafe for SharedPool<T> {}
impl<T: RefUnwindSafe> RefUnwindSafe for SharedPool<T> {}
