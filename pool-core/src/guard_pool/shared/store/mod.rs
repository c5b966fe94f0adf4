//! Where a shared pool's parked objects are. No user code runs here.
//!
//! # Design
//!
//! An object is parked either in the [`Central`] list, which a mutex protects, or in a
//! [`ThreadCache`], of which the pool has one for each thread id. Only the thread that holds the id
//! parks in a cache, which it does with a plain store. Any thread may take from any cache, with a
//! compare-and-swap, so nothing is stranded with a quiet or finished thread. Objects move between
//! the caches and the list in batches, and only under the lock, so no search sees one in transit.
//!
//! A cache is *open* or *closed*, and a thread whose cache is closed parks in the list. Each starts
//! closed. Its thread opens it under the lock, which also enters it in the [`Roster`], and a search
//! looks only at those. A thread has no cache if all ids are taken, or if it is running another copy
//! of this crate (in a dynamic library), whose ids would clash with ours.
//!
//! # An acquire
//!
//! 1. The thread takes from its own cache. Nearly always, that is all.
//! 2. Otherwise it takes the lock, and a used object from the list, with a batch for its cache.
//! 3. Otherwise it steals from another cache, with a batch as well.
//! 4. Otherwise it takes an object that has never been used. These come last so that `peak` counts
//!    objects that were needed, and not those that lay in other threads' caches. But if threads
//!    contend for the lock to steal, speed matters more, and this step comes before the third.
//!
//! # A refusal
//!
//! Before the engine builds or refuses, the store must prove that nothing is parked. One look
//! through the caches proves nothing: a thread may park behind the look while another takes ahead of
//! it, so that an object is parked all the while and never seen. So each cache counts its parks. A
//! look that sees such a take also sees that park's count afterwards. If the counts are the same
//! before and after a look, then each object was held, or in a running call, all at one moment.
//!
//! If the counts differ, the search closes every cache and looks again. Each thread can finish only
//! the park that it has begun, so the counts soon stand still, however busy the pool is.
//!
//! A pool that is dry at `max` is overloaded, and more refusals will follow. So its caches stay
//! closed for a while, and it remembers the counts. While they are unchanged the proof still holds,
//! and a refusal reads one number for each cache in the roster.

mod atomic_box;
mod cache;
mod roster;
mod sync;
#[cfg_attr(all(test, pool_loom), path = "models/thread.rs")]
mod thread;
mod thread_ids;

#[cfg(all(test, pool_loom))]
mod models;
#[cfg(all(test, not(pool_loom)))]
mod tests;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::iter;
use core::ops::{Deref, DerefMut};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{OnceLock, PoisonError};

use self::cache::{SLOTS, ThreadCache};
use self::roster::Roster;
use self::sync::{Mutex, MutexGuard};
use crate::blueprint::SyncFactory;
use crate::guard_pool::{Central, Node, Store};
use crate::{Policy, Stats};

/// Keeps threads from slowing each other by writing to neighbouring values. Many processors fetch
/// 64-byte lines in pairs, and some have 128-byte lines.
#[repr(align(128))]
pub(super) struct Padded<T>(T);

pub(super) type SharedNode<T> = Node<T, Padded<()>>;

/// If other threads steal this often while one waits for the lock, the pool is contended.
const CONTENDED_STEALS: usize = 2;

pub(super) struct SharedStore<T> {
    /// Indexed by thread id.
    caches: Vec<ThreadCache<T>>,
    /// The copy of this crate whose thread ids those are.
    crate_copy: usize,
    max_idle: Option<usize>,
    /// Changed only under the lock. It decides nothing but speed, so loom need not model it.
    steals: Padded<AtomicUsize>,
    state: Padded<Mutex<State<T>>>,
}

struct State<T> {
    central: Central<SharedNode<T>>,
    roster: Roster,
}

/// The lock, as the engine sees it.
struct Locked<'a, T>(MutexGuard<'a, State<T>>);

impl<T> Deref for Locked<'_, T> {
    type Target = Central<SharedNode<T>>;

    fn deref(&self) -> &Self::Target {
        &self.0.central
    }
}

impl<T> DerefMut for Locked<'_, T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0.central
    }
}

impl<T> Store<T> for SharedStore<T> {
    const POOL: &str = "SharedPool";
    const INLINES_RELEASE: bool = false;

    type Align = Padded<()>;
    type Factory = SyncFactory<T>;
    type Template = OnceLock<Box<T>>;

    fn new(policy: Policy) -> Option<Self> {
        let threads = thread::ids().len();
        let mut caches = Vec::new();
        caches.try_reserve_exact(threads).ok()?;
        caches.resize_with(threads, ThreadCache::closed);
        Some(Self {
            caches,
            crate_copy: thread::crate_copy(),
            max_idle: policy.get_max_idle(),
            steals: Padded(AtomicUsize::new(0)),
            state: Padded(Mutex::new(State {
                central: Central::new(policy),
                roster: Roster::new(threads)?,
            })),
        })
    }

    fn lock(&self) -> impl DerefMut<Target = Central<SharedNode<T>>> {
        Locked(self.state())
    }

    /// One compare-and-swap, on a cache line that is this thread's. Any thread may take from any
    /// cache, so an id from another copy of the crate does no harm here.
    #[inline]
    fn take(&self) -> Option<SharedNode<T>> {
        self.caches.get(thread::id())?.take()
    }

    fn search(&self) -> Result<SharedNode<T>, impl DerefMut<Target = Central<SharedNode<T>>>> {
        let id = self.register();
        let steals_before = self.steals.0.load(Relaxed);
        let mut state = self.state();
        let steals_meanwhile = self.steals.0.load(Relaxed).wrapping_sub(steals_before);
        match self.find(&mut state, id, steals_meanwhile >= CONTENDED_STEALS) {
            Some(node) => {
                state.roster.count_success();
                Ok(node)
            }
            None => Err(Locked(state)),
        }
    }

    /// Plain stores, on the same cache line as [`take`](Self::take).
    #[inline]
    fn park(&self, node: SharedNode<T>, no_room: impl FnOnce(SharedNode<T>)) {
        let parked = match self.own_cache() {
            Some(own) => own.park_in_first(node).or_else(|node| own.park(node)),
            None => Err(node),
        };
        if let Err(node) = parked {
            self.park_under_lock(node, no_room);
        }
    }

    fn take_surplus(&self, floor: usize) -> Option<SharedNode<T>> {
        let State { central, roster } = &mut *self.state();
        if !central.give_up_vacancies(floor) {
            return None;
        }
        let from_a_cache = || Some(roster.look(&self.caches)?.0);
        central.take_to_drop().or_else(from_a_cache)
    }

    fn stats(&self) -> Stats {
        let state = self.state();
        state.central.stats(state.roster.cached(&self.caches))
    }
}

impl<T> SharedStore<T> {
    fn state(&self) -> MutexGuard<'_, State<T>> {
        self.state.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The cache that this thread, and no other, may park in.
    #[inline]
    fn own_cache(&self) -> Option<&ThreadCache<T>> {
        let cache = self.caches.get(thread::id())?;
        (self.crate_copy == thread::crate_copy()).then_some(cache)
    }

    /// The index of that cache, for which this thread is given an id if it has none.
    fn register(&self) -> Option<usize> {
        (self.crate_copy == thread::crate_copy()).then(thread::register)?
    }

    /// Opens the cache at `id`, which must be this thread's, unless caches are to stay closed.
    fn open(&self, roster: &mut Roster, id: Option<usize>) -> Option<&ThreadCache<T>> {
        let slots = self.max_idle.unwrap_or(SLOTS).min(SLOTS);
        roster.open(&self.caches, id?, slots)
    }

    /// Steps 2 to 4 of an acquire, and then the proof that nothing is parked.
    fn find(
        &self,
        state: &mut State<T>,
        id: Option<usize>,
        prefer_unused: bool,
    ) -> Option<SharedNode<T>> {
        let State { central, roster } = state;
        let listed = if prefer_unused {
            central.take()
        } else {
            central.take_used()
        };
        if listed.is_some() {
            if let Some(own) = self.open(roster, id) {
                own.refill(iter::from_fn(|| central.take_used()));
            }
            return listed;
        }

        let stolen = if central.has_unused() {
            roster.look(&self.caches)
        } else {
            roster.look_until_sure(&self.caches, central.is_at_max(), Roster::look)
        };
        let Some((node, source)) = stolen else {
            return central.take();
        };
        let steals = self.steals.0.load(Relaxed);
        self.steals.0.store(steals.wrapping_add(1), Relaxed);
        if let Some(own) = self.open(roster, id) {
            own.refill(source.drain());
        }
        Some(node)
    }

    #[cold]
    #[inline(never)]
    fn park_under_lock(&self, node: SharedNode<T>, no_room: impl FnOnce(SharedNode<T>)) {
        self.make_room_and_park(node).unwrap_or_else(no_room);
    }

    /// Opens a closed cache, or moves a batch out of a full one, so that the next releases need no
    /// lock.
    fn make_room_and_park(&self, node: SharedNode<T>) -> Result<(), SharedNode<T>> {
        let id = self.register();
        let State { central, roster } = &mut *self.state();
        let Some(own) = self.open(roster, id) else {
            return central.park(node);
        };
        own.park(node).or_else(|node| {
            central.park(node)?;
            central.park_batch(own.spill());
            Ok(())
        })
    }
}
