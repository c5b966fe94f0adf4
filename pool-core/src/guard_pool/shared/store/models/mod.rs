//! Loom models of the whole `SharedPool`. `.ci/loom` runs them, and then checks that they fail
//! when an ordering is weakened.

use alloc::sync::Arc;
use alloc::vec::Vec;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use loom::cell::UnsafeCell;
use loom::sync::atomic::{AtomicBool, Ordering};
use loom::thread::JoinHandle;

use super::thread;
use crate::{Growth, OwnedPooled, Policy, Poolable, SharedPool};

/// Loom reports any two accesses to `cell` that the pool did not order.
struct Probe {
    cell: UnsafeCell<()>,
    dirty: bool,
    bytes: usize,
    /// Not loom's, so that counting orders nothing.
    alive: Arc<AtomicUsize>,
}

impl Poolable for Probe {
    fn reset(&mut self) {
        self.cell.with_mut(|_| ());
        self.dirty = false;
    }

    fn on_spawn(&mut self) {
        self.cell.with_mut(|_| ());
        assert!(!self.dirty, "the object is held, or not reset");
        self.dirty = true;
    }

    fn retained_bytes(this: &mut Self) -> usize {
        this.cell.with_mut(|_| ());
        this.bytes
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        self.cell.with_mut(|_| ());
        self.alive.fetch_sub(1, SeqCst);
    }
}

type Shared = Arc<SharedPool<Probe>>;

/// Explores `scenario`, and checks that `max` holds and that each object is dropped once.
#[expect(
    clippy::arc_with_non_send_sync,
    reason = "loom runs its threads on one"
)]
fn model(policy: Policy, scenario: fn(&Shared)) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound.get_or_insert(3);
    builder.max_branches = 10_000;
    builder.check(move || {
        let alive = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&alive);
        let factory = move || {
            assert!(counter.fetch_add(1, SeqCst) < policy.get_max(), "above max");
            Probe {
                cell: UnsafeCell::new(()),
                dirty: true,
                bytes: 0,
                alive: Arc::clone(&counter),
            }
        };
        let pool = Arc::new(SharedPool::from_fn("model", policy, factory).unwrap());
        scenario(&pool);
        assert_eq!(pool.in_use(), 0);
        drop(pool);
        assert_eq!(alive.load(SeqCst), 0, "an object leaked");
    });
}

fn spawn(pool: &Shared, work: impl FnOnce(&Shared) + 'static) -> JoinHandle<()> {
    let pool = Arc::clone(pool);
    loom::thread::spawn(move || work(&pool))
}

fn cycle(pool: &Shared) {
    drop(pool.acquire().expect("refused below max"));
}

fn fixed(size: usize) -> Policy {
    Policy::new().growth(Growth::Fixed).max(size)
}

#[test]
fn one_object_is_never_held_twice_or_seen_before_its_reset() {
    model(fixed(1), |pool| {
        let try_twice = |pool: &Shared| (0..2).for_each(|_| drop(pool.acquire()));
        let other = spawn(pool, try_twice);
        try_twice(pool);
        other.join().unwrap();
    });
}

#[test]
fn nothing_is_refused_while_one_thread_cycles_through_its_cache() {
    model(fixed(2), |pool| {
        drop([pool.acquire().unwrap(), pool.acquire().unwrap()]);
        let other = spawn(pool, cycle);
        cycle(pool);
        cycle(pool);
        other.join().unwrap();
    });
}

/// One thread parks and only then does another take, so an object is parked all the while, but
/// never in the same place.
#[test]
fn a_search_does_not_miss_a_parked_object_that_keeps_moving() {
    model(fixed(2), |pool| {
        // Opens this thread's cache, so that it parks without the lock.
        cycle(pool);
        let held = pool.acquire().unwrap();
        let parked = Arc::new(AtomicBool::new(false));
        let may_take = Arc::clone(&parked);
        let second = pool.acquire_owned().unwrap();
        let taker = spawn(pool, move |pool| {
            drop(second);
            let searcher = spawn(pool, cycle);
            let may_take = may_take.load(Ordering::Acquire);
            let _taken = may_take.then(|| pool.acquire().expect("refused below max"));
            searcher.join().unwrap();
        });
        drop(held);
        parked.store(true, Ordering::Release);
        taker.join().unwrap();
    });
}

#[test]
fn growth_neither_passes_max_nor_refuses_below_it() {
    model(
        Policy::new().prewarm(0).growth(Growth::Step(2)).max(2),
        |pool| {
            let other = spawn(pool, cycle);
            cycle(pool);
            other.join().unwrap();
        },
    );
}

#[test]
fn a_full_cache_spills_without_hiding_an_object() {
    model(fixed(4), |pool| {
        let held: Vec<_> = (0..3).map(|_| pool.acquire().unwrap()).collect();
        drop(pool.acquire());
        let other = spawn(pool, cycle);
        drop(held);
        other.join().unwrap();
    });
}

#[test]
fn detach_and_trim_leave_the_places_reachable() {
    model(Policy::new().prewarm(0).max(2), |pool| {
        cycle(pool);
        let other = spawn(pool, |pool| {
            pool.trim();
        });
        cycle(pool);
        other.join().unwrap();
    });
    model(fixed(2), |pool| {
        let other = spawn(pool, |pool| {
            drop(OwnedPooled::detach(pool.acquire_owned().unwrap()));
        });
        cycle(pool);
        other.join().unwrap();
        drop([pool.acquire().unwrap(), pool.acquire().unwrap()]);
    });
}

#[test]
fn an_id_passes_to_a_new_thread_with_its_cache_intact() {
    model(fixed(2), |pool| {
        let guards = [(); 2].map(|()| pool.acquire_owned().unwrap());
        let threads = guards.map(|guard| {
            spawn(pool, move |_| {
                thread::register();
                drop(guard);
                thread::exit();
            })
        });
        threads
            .into_iter()
            .for_each(|thread| thread.join().unwrap());
    });
}

/// The other thread's park may slip into a cache as the refusal closes it.
#[test]
fn a_remembered_refusal_does_not_hide_a_late_park() {
    model(fixed(1), |pool| {
        cycle(pool);
        let held = pool.acquire().unwrap();
        let parked = Arc::new(AtomicBool::new(false));
        let must_find = Arc::clone(&parked);
        let refused = spawn(pool, move |pool| {
            drop(pool.acquire());
            let must_find = must_find.load(Ordering::Acquire);
            assert!(pool.acquire().is_ok() || !must_find, "refused below max");
        });
        drop(held);
        parked.store(true, Ordering::Release);
        refused.join().unwrap();
        cycle(pool);
    });
}

#[test]
fn caches_reopen_after_a_refusal_without_hiding_an_object() {
    model(fixed(2), |pool| {
        drop([(); 3].map(|()| pool.acquire()));
        let other = spawn(pool, |pool| (0..2).for_each(|_| cycle(pool)));
        (0..2).for_each(|_| cycle(pool));
        other.join().unwrap();
    });
}

#[test]
fn another_copy_of_the_crate_loses_nothing_though_its_ids_clash() {
    model(fixed(2), |pool| {
        drop([pool.acquire().unwrap(), pool.acquire().unwrap()]);
        let same_id = thread::id();
        let library = spawn(pool, move |pool| {
            thread::enter_library(same_id);
            cycle(pool);
        });
        cycle(pool);
        library.join().unwrap();
    });
}

#[test]
fn max_idle_holds_when_lives_end_together() {
    for max_idle in [0, 1] {
        model(Policy::new().max(4).max_idle(max_idle), |pool| {
            let ours = [(); 3].map(|()| pool.acquire().unwrap());
            let theirs = pool.acquire_owned().unwrap();
            let library = spawn(pool, move |_| {
                // So that it has no cache, and races for the last room in the list.
                thread::enter_library(1);
                drop(theirs);
            });
            drop(ours);
            library.join().unwrap();
            assert_eq!(pool.capacity(), 2 * pool.policy().get_max_idle().unwrap());
        });
    }
}

#[test]
fn max_idle_and_discard_leave_the_places_reachable() {
    model(Policy::new().max(1).max_idle(0), |pool| {
        let other = spawn(pool, |pool| drop(pool.acquire()));
        drop(pool.acquire_owned().map(OwnedPooled::discard));
        other.join().unwrap();
        cycle(pool);
    });
}

const LARGE: usize = 1 << 20;

fn large(pool: &Shared) -> OwnedPooled<Probe> {
    let guard = pool.acquire_owned_with(|probe| probe.bytes = LARGE);
    guard.expect("refused below max")
}

/// How many of a pool's two objects are large. It takes both, so neither is lost.
fn large_ones(pool: &Shared) -> usize {
    let both = [(); 2].map(|()| pool.acquire().expect("refused below max"));
    both.iter().filter(|probe| probe.bytes > 0).count()
}

#[test]
fn of_two_large_objects_that_end_together_one_gets_the_budget() {
    model(fixed(2).max_idle_bytes(LARGE), |pool| {
        let (ours, theirs) = (large(pool), large(pool));
        let other = spawn(pool, move |_| drop(theirs));
        drop(ours);
        other.join().unwrap();
        assert_eq!(large_ones(pool), 1);
    });
}

#[test]
fn the_budget_comes_back_while_another_thread_asks_for_it() {
    fn race(pool: &Shared, way_out: fn(OwnedPooled<Probe>)) {
        drop(large(pool));
        let (charged, ours) = (large(pool), large(pool));
        let other = spawn(pool, move |_| way_out(charged));
        drop(ours);
        other.join().unwrap();
        assert!(large_ones(pool) <= 1);
        drop([large(pool), large(pool)]);
        assert_eq!(large_ones(pool), 1);
    }

    let policy = fixed(2).max_idle_bytes(LARGE);
    model(policy, |pool| race(pool, OwnedPooled::discard));
    model(policy, |pool| {
        race(pool, |guard| drop(OwnedPooled::detach(guard)))
    });
    model(policy, |pool| race(pool, |mut guard| guard.bytes = 0));
}

#[test]
fn a_trim_gives_the_budget_back_as_a_life_ends() {
    model(
        Policy::new().prewarm(0).max(2).max_idle_bytes(LARGE),
        |pool| {
            let (parked, ours) = (large(pool), large(pool));
            drop(parked);
            let other = spawn(pool, |pool| _ = pool.trim());
            drop(ours);
            other.join().unwrap();
            drop([large(pool), large(pool)]);
            assert_eq!(large_ones(pool), 1);
        },
    );
}
