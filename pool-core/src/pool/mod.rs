//! The pool with one owner. Its methods are in the modules named for their jobs.

// Rustdoc lists the methods in this order, and the blank lines stop rustfmt from sorting it.
mod create;

mod spawn;

mod release;

mod access;
mod capacity;
mod counters;
pub mod iter;
#[cfg(feature = "rayon")]
mod parallel;
mod sites;
mod snapshot;

mod slots;

use alloc::sync::Arc;
use core::fmt;
use core::panic::{RefUnwindSafe, UnwindSafe};

#[cfg(feature = "serde")]
pub(crate) use self::slots::Origin;
use self::slots::Slots;
pub use self::slots::Snapshot;
use crate::blueprint::Blueprint;
use crate::{Policy, Poolable, life};

/// A pool with one owner, whose objects are reached by [`PoolHandle`](crate::PoolHandle) or by
/// iteration.
///
/// Objects lie side by side in numbered slots, and stay where they are when others are released.
/// Once the pool has grown to its working size, only [trimming](Self::trim) allocates. Each slot
/// costs about 12.5 bytes of bookkeeping, or 20.5 when [`ordered`](Policy::ordered).
///
/// Objects are built on the stack, so pool a `Box<T>` if `T` runs to hundreds of kilobytes.
///
/// `T` may borrow and need not be `Send`; the pool is `Send` and `Sync` when `T` is. Dropping the
/// pool ends each life with [`on_despawn`](Poolable::on_despawn) and a reset, then drops every object
/// once.
///
/// # Panics in your code
///
/// A panic in a factory, closure, hook, reset or `Drop` passes through the method that ran it, and
/// leaves the pool usable. An object that was being configured or reset is spoilt, and the next
/// spawn, `trim` or `reserve` replaces it. The replacement is built just before it is dropped, so
/// for that moment there may be one object more than `max`, and a factory that draws on a limited supply
/// needs one to spare. Objects that the method had not yet released stay live.
///
/// A spoilt object is reset, unless that was what panicked. It gets no `on_despawn`, and nor do the
/// elements that its set-up had pushed into a container. What its kept fields pointed to outside the
/// pool is not attached to its replacement.
///
/// # Example
///
/// ```
/// use pool_core::{Policy, Pool, Poolable};
///
/// #[derive(Default, Poolable)]
/// struct Spark {
///     #[reset = 2]
///     frames_left: u32,
///     #[reset]
///     trail: Vec<f32>,
/// }
///
/// let mut sparks: Pool<Spark> = Pool::new("sparks", Policy::new().max(100))?;
/// let spark = sparks.spawn_with(|spark| spark.trail.push(0.5))?;
/// assert_eq!(sparks[spark].trail, [0.5]);
///
/// for _frame in 0..2 {
///     sparks.retain(|_, spark| {
///         spark.frames_left -= 1;
///         spark.frames_left > 0
///     });
/// }
/// assert!(!sparks.contains(spark));
/// # Ok::<(), pool_core::Error>(())
/// ```
pub struct Pool<T> {
    slots: Slots<T>,

    name: Arc<str>,
    policy: Policy,
    blueprint: Blueprint<T>,
    /// Kept for `Drop`, so that a struct that holds a `Pool<T>` needs no bound on `T`.
    end_lives: fn(&mut Self),

    refused: u64,
    recycled: u64,
    growths: u64,
    built: u64,
}

/// If a hook or reset panics, the remaining hooks are skipped. The other objects are still reset, and
/// all are dropped.
impl<T> Drop for Pool<T> {
    fn drop(&mut self) {
        let end_lives = self.end_lives;
        match life::is_unwinding() {
            true => life::while_unwinding(|| end_lives(self)),
            false => end_lives(self),
        }
    }
}

impl<T: Poolable> Pool<T> {
    fn end_last_lives(&mut self) {
        let blueprint = &self.blueprint;
        life::guarded_on(
            &mut self.slots.walk_mut(),
            |live| live.for_each(|(_, object)| blueprint.end_life(object)),
            |rest| rest.for_each(|(_, object)| blueprint.reset_spoilt(object)),
        );
    }
}

impl<T> fmt::Debug for Pool<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool")
            .field("name", &self.name)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}

// The boxed factory would rule these out, though a panic leaves the pool usable.
impl<T: UnwindSafe> UnwindSafe for Pool<T> {}
impl<T: RefUnwindSafe> RefUnwindSafe for Pool<T> {}

/// Panics if the pool's bookkeeping contradicts itself. For this crate's own tests.
#[cfg(feature = "_check-invariants")]
pub fn check_invariants<T>(pool: &Pool<T>) {
    pool.slots.check_invariants();
}
