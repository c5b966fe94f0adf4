//! What changes a pool's speed and no result, so that only these tests notice if it is lost.

use alloc::vec::Vec;
use core::iter;

use super::cache::BATCH;
use super::roster::{RECOVERY, Roster};
use super::{SLOTS, SharedStore, Store, thread};
use crate::{Growth, Policy, Pooled, SharedPool};

type Buffers = SharedPool<Vec<u8>>;

fn fixed(size: usize) -> Buffers {
    SharedPool::new("test", Policy::new().growth(Growth::Fixed).max(size)).unwrap()
}

fn store(pool: &Buffers) -> &SharedStore<Vec<u8>> {
    &pool.engine.store
}

fn hold(pool: &Buffers, count: usize) -> Vec<Pooled<'_, Vec<u8>>> {
    Vec::from_iter((0..count).map(|_| pool.acquire().unwrap()))
}

fn cached_here(pool: &Buffers) -> usize {
    store(pool).own_cache().unwrap().len()
}

/// Searches a pool at `max` whose list is empty. Runs `meanwhile` after each look, and counts them.
fn looks(pool: &Buffers, mut meanwhile: impl FnMut()) -> usize {
    let (store, mut looks) = (store(pool), 0);
    let roster = &mut store.state().roster;
    let found = roster.look_until_sure(&store.caches, true, |roster, caches| {
        looks += 1;
        assert!(looks < 100, "the search never ends");
        let found = Roster::look(roster, caches);
        meanwhile();
        found
    });
    assert!(found.is_none());
    looks
}

#[test]
fn a_thread_parks_and_takes_31_objects_without_the_lock() {
    let pool = fixed(31);
    hold(&pool, 31);
    assert_eq!(cached_here(&pool), 31);
    assert_eq!(iter::from_fn(|| store(&pool).take()).count(), 31);
}

#[test]
fn objects_leave_a_full_cache_and_return_to_an_empty_one_in_batches() {
    let pool = fixed(SLOTS + 1);
    hold(&pool, SLOTS + 1);
    assert_eq!(cached_here(&pool), SLOTS - BATCH);
    let _guards = hold(&pool, SLOTS - BATCH + 1);
    assert_eq!(cached_here(&pool), BATCH);
}

#[test]
fn a_second_batch_the_same_way_is_a_whole_cache() {
    let pool = fixed(4 * SLOTS);
    let mut guards = hold(&pool, 4 * SLOTS);
    guards.truncate(guards.len() - (SLOTS + 1) - (BATCH + 1));
    assert_eq!(cached_here(&pool), 0);

    guards.clear();
    guards = hold(&pool, cached_here(&pool) + 1 + BATCH + 1);
    assert_eq!(cached_here(&pool), SLOTS);
    drop(guards);
}

#[test]
fn a_steal_takes_a_batch() {
    let pool = fixed(SLOTS);
    thread::register().unwrap();
    std::thread::scope(|scope| _ = scope.spawn(|| drop(hold(&pool, SLOTS))));
    let _guard = pool.acquire();
    assert_eq!(cached_here(&pool), BATCH);
}

#[test]
fn a_thread_that_parks_and_takes_during_every_look_cannot_prolong_a_search() {
    let pool = fixed(1);
    hold(&pool, 1);
    let cache = store(&pool).own_cache().unwrap();
    let mut held = cache.take();
    let short_life = || {
        held = cache
            .park(held.take().unwrap())
            .err()
            .or_else(|| cache.take())
    };
    assert_eq!(looks(&pool, short_life), 2);
}

#[test]
fn a_repeated_refusal_looks_at_no_slot() {
    let pool = fixed(1);
    hold(&pool, 1);
    let guard = pool.acquire();
    assert_eq!([(); 3].map(|()| looks(&pool, || {})), [1, 0, 0]);

    drop(guard);
    let _guard = pool.acquire().unwrap();
    assert_eq!(
        looks(&pool, || {}),
        0,
        "lives under overload keep the proof"
    );
}

#[test]
fn caches_open_again_once_the_overload_is_over() {
    let pool = fixed(1);
    drop([pool.acquire(), pool.acquire()]);
    let lives = (1..1000).find(|_| {
        hold(&pool, 1);
        cached_here(&pool) == 1
    });
    assert_eq!(lives, Some(RECOVERY));
}

#[test]
fn a_search_ignores_the_caches_of_threads_that_never_used_the_pool() {
    let (pool, other) = (fixed(2), fixed(1));
    hold(&pool, 1);
    let _stranger = std::thread::scope(|scope| {
        let stranger = || (other.acquire(), thread::id());
        let (guard, id) = scope.spawn(stranger).join().unwrap();
        // Only a search of that cache could find this.
        let cache = &store(&pool).caches[id];
        cache.open(1);
        assert!(cache.park(store(&pool).take().unwrap()).is_ok());
        guard
    });
    let store = store(&pool);
    assert!(store.state().roster.look(&store.caches).is_none());
}

#[test]
fn under_contention_a_thread_takes_an_unused_object() {
    for (contended, peak) in [(false, 1), (true, 2)] {
        let pool = fixed(2);
        hold(&pool, 1);
        let store = store(&pool);
        assert!(store.find(&mut store.state(), None, contended).is_some());
        assert_eq!(pool.stats().peak, peak);
    }
}
