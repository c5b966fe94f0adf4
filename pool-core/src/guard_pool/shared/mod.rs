//! The guard pool that threads share: the engine of `guard_pool`, on a store with thread caches.

mod guard;
mod statics;
mod store;

use alloc::boxed::Box;
use alloc::sync::Arc;

pub use self::guard::{OwnedPooled, Pooled};
pub use self::statics::StaticPool;
use self::store::SharedStore;
use crate::blueprint::Blueprint;
use crate::guard_pool::{Engine, Store, api};

/// A pool that many threads and tasks share. It hands out guards, and a dropped guard's object is
/// reset before anyone else can take it.
///
/// With no `max` it never refuses, and [gives a burst's memory back](crate::manual::servers#getting-memory-back).
///
/// **A `max` is exact both ways.** There are never more objects than `max`, and nothing is refused
/// while the held guards and running calls are within `max`, whichever thread parked the other
/// objects.
///
/// The pool needs the `std` feature. It is `Sync` when `T` is `Send + Sync`, since threads share
/// the template. On one thread, a [`LocalPool`](crate::LocalPool) is faster and smaller.
///
/// # What it costs
///
/// Each thread parks up to 31 objects in a 256-byte cache, where it can take them again without a lock.
/// There are caches for two threads a core: at least 64, and at most 1,024. Further threads share the
/// pool's lock, and so does code in a dynamic library that has its own copy of this crate.
///
/// A thread that has no parked object of its own takes the lock, and looks through the other
/// threads' before it builds or refuses. That look is bounded however busy they are, and repeated
/// refusals skip it, so they are cheap under overload.
///
/// Each object, with one word more, is padded to a multiple of 128 bytes, so that threads never share a
/// cache line, and the allocator may add more to align it. An empty `String` takes 327 resident bytes,
/// against 56 in a `LocalPool` (the growth of a process that prewarms 200,000, on x86-64 with glibc
/// 2.36). So pool objects that own buffers, not bare numbers.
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
///     #[reset]
///     body: Vec<u8>,
/// }
///
/// let requests: SharedPool<Request> = SharedPool::new("requests", Policy::new())?;
/// std::thread::scope(|scope| {
///     for user in ["first", "second"] {
///         let requests = &requests;
///         scope.spawn(move || {
///             let mut request = requests.acquire().expect("there is memory");
///             assert_eq!(request.user, "");
///             request.user.push_str(user);
///         });
///     }
/// });
/// # Ok::<(), pool_core::Error>(())
/// ```
pub struct SharedPool<T> {
    engine: Engine<T, SharedStore<T>>,
}

api::create!(SharedPool, Send, Sync);
api::acquire!(SharedPool, Pooled, OwnedPooled, Arc);
api::capacity!(SharedPool);
api::counters!(
    SharedPool,
    "Those that change take the pool's lock, and most look at each thread's objects, so they are \
     for metrics, not for every acquire. They are exact while no other thread is using the pool."
);
