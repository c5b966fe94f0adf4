//! What the `thread_local` form of `pool!` declares.

use alloc::rc::Rc;
use alloc::sync::Arc;
use core::cell::OnceCell;
use core::fmt;
use std::thread::LocalKey;

use super::{LocalPool, OwnedLocalPooled};
use crate::args::forbid_required_fields;
use crate::blueprint::LocalBlueprint;
use crate::error::or_panic;
use crate::guard_pool::Engine;
use crate::{Exhausted, Policy, Poolable, SpawnArgs};

/// Holds one thread's pool.
pub type ThreadSlot<T> = OnceCell<Rc<LocalPool<T>>>;

/// The type of a `thread_local` that `pool!` declares: a [`LocalPool`] for each thread, created and
/// prewarmed when that thread first uses it. Only `pool!` makes one.
///
/// The pool is dropped when its thread has exited and its last guard is gone. An acquire that comes
/// later, from the destructor of another thread-local, is refused with a `max` of 0.
///
/// # Example
///
/// ```
/// use pool_core::{Exhausted, ThreadLocalPool, pool};
///
/// fn shout(lines: &ThreadLocalPool<String>, word: &str) -> Result<usize, Exhausted> {
///     let mut line = lines.acquire()?;
///     line.extend([word, "!"]);
///     Ok(line.len())
/// }
///
/// pool! { thread_local LINES<String> { max: 8 } }
///
/// assert_eq!(shout(&LINES, "hey")?, 4);
/// assert_eq!(LINES.with(|pool| pool.stats().peak), 1);
/// # Ok::<(), Exhausted>(())
/// ```
pub struct ThreadLocalPool<T: 'static> {
    pub(crate) slot: &'static LocalKey<ThreadSlot<T>>,
    pub(crate) policy: Policy,
    /// Apart from `blueprint`, whose template or factory may need other thread-locals that are gone.
    pub(crate) name: fn() -> Arc<str>,
    pub(crate) blueprint: fn() -> LocalBlueprint<T>,
}

impl<T: Poolable> ThreadLocalPool<T> {
    /// [`LocalPool::acquire_owned`], on this thread's pool.
    #[inline]
    pub fn acquire(&self) -> Result<OwnedLocalPooled<T>, Exhausted> {
        forbid_required_fields!(T, "acquire_from");
        self.lend(|_| {})
    }

    /// [`LocalPool::acquire_owned_with`], on this thread's pool.
    #[inline]
    pub fn acquire_with(
        &self,
        configure: impl FnOnce(&mut T),
    ) -> Result<OwnedLocalPooled<T>, Exhausted> {
        forbid_required_fields!(T, "acquire_from");
        self.lend(configure)
    }

    /// [`LocalPool::acquire_owned_from`], on this thread's pool.
    #[inline]
    pub fn acquire_from(&self, args: T::Args<'_>) -> Result<OwnedLocalPooled<T>, Exhausted>
    where
        T: SpawnArgs,
    {
        self.lend(|object| object.set_args(args))
    }

    /// Runs `work` on this thread's pool, for its counters and its other methods.
    ///
    /// # Panics
    ///
    /// If the thread is exiting and its pool is gone.
    #[inline]
    #[track_caller]
    pub fn with<R>(&self, work: impl FnOnce(&Rc<LocalPool<T>>) -> R) -> R {
        let Some(result) = self.try_with(work) else {
            panic!(
                "pool `{}` is gone, because its thread is exiting; keep a clone of its `Rc` for \
                 use in a thread-local's destructor",
                (self.name)()
            );
        };
        result
    }

    #[inline]
    fn lend(&self, configure: impl FnOnce(&mut T)) -> Result<OwnedLocalPooled<T>, Exhausted> {
        self.try_with(|pool| pool.lend_owned(configure))
            .unwrap_or_else(|| Err(self.gone()))
    }

    #[inline]
    fn try_with<R>(&self, work: impl FnOnce(&Rc<LocalPool<T>>) -> R) -> Option<R> {
        let in_slot = |slot: &ThreadSlot<T>| work(slot.get().unwrap_or_else(|| self.create(slot)));
        self.slot.try_with(in_slot).ok()
    }

    /// Publishes an empty pool and then fills it, so that the factory may use the pool.
    #[cold]
    fn create<'a>(&self, slot: &'a ThreadSlot<T>) -> &'a Rc<LocalPool<T>> {
        let engine = or_panic(Engine::empty(
            (self.name)(),
            self.policy,
            (self.blueprint)(),
        ));
        let pool = slot.get_or_init(|| Rc::new(LocalPool { engine }));
        pool.engine.prewarm_declared();
        pool
    }

    /// Not logged, since the logger's own thread-locals may be gone too.
    #[cold]
    fn gone(&self) -> Exhausted {
        Exhausted::new(&(self.name)(), 0, 0)
    }
}

impl<T: Poolable> fmt::Debug for ThreadLocalPool<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.try_with(|pool| pool.fmt(f)).unwrap_or_else(|| {
            f.debug_struct("LocalPool")
                .field("name", &(self.name)())
                .finish_non_exhaustive()
        })
    }
}
