//! The pool that threads share. Its methods are in the modules named for their jobs.

mod acquire;
mod capacity;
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
use crate::life::Source;
use crate::{Error, Policy, Poolable, Stats};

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

/// # Counters
///
/// Those that change take the pool's lock and look at each thread's objects, so they are for
/// metrics, not for every acquire. They are exact while no other thread is using the pool.
impl<T> SharedPool<T> {
    /// The name that errors and the log use.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The policy that the pool was created with.
    pub const fn policy(&self) -> Policy {
        self.policy
    }

    /// The number of guards held.
    #[must_use]
    pub fn in_use(&self) -> usize {
        self.stats().in_use
    }

    /// The number of acquires that need no growth.
    #[must_use]
    pub fn free(&self) -> usize {
        self.stats().free
    }

    /// The number of objects, live and parked. One that was detached or lost to a panic counts as
    /// parked, since it is replaced on demand.
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.store.lock().capacity
    }

    /// The cap on [`capacity`](Self::capacity).
    #[must_use]
    pub const fn max(&self) -> usize {
        self.policy.get_max()
    }

    /// Whether `max` guards are held.
    #[must_use]
    pub fn at_cap(&self) -> bool {
        self.in_use() == self.max()
    }

    /// All the counters at once. With several threads, `peak` is an upper bound: it includes the
    /// objects that other threads had parked at the time.
    #[must_use]
    pub fn stats(&self) -> Stats {
        let ledger = self.store.lock();
        let in_use = self.store.in_use(&ledger);
        Stats {
            in_use,
            free: ledger.capacity - in_use,
            capacity: ledger.capacity,
            max: self.max(),
            peak: ledger.peak.max(in_use),
            refused: ledger.refused,
            recycled: 0,
            growths: ledger.growths,
        }
    }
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
