//! `max_idle`: a burst's objects are dropped as it ends.

use pool_core::{Growth, Policy};

use super::{assert_reaches_max, hold, last_calls, probes};
use crate::support::doubling;
use crate::{Guard, cache_size};

/// What a pool keeps after a burst on one thread.
fn kept(max_idle: usize) -> usize {
    max_idle + cache_size(max_idle)
}

#[test]
fn a_burst_leaves_only_the_parked_objects_and_their_places() {
    for max_idle in [0, 1, 5, 31, 32, 100] {
        let (pool, lab) = probes(Policy::new().max(500).max_idle(max_idle));
        for _burst in 0..2 {
            hold(&pool, 400);
            let kept = kept(max_idle);
            assert_eq!([lab.objects(), pool.capacity(), pool.free()], [kept; 3]);
        }
        assert_eq!(pool.stats().peak, 400);
        assert_reaches_max(&pool, &lab);
    }
}

#[test]
fn an_object_with_no_room_ends_its_life_as_usual_and_is_dropped() {
    let (pool, lab) = probes(Policy::new().max_idle(1));
    let mut guards = hold(&pool, 10);
    let last = guards.pop().unwrap();
    drop(guards);
    let expected = last_calls(last.id);
    assert_eq!(lab.record(|| drop(last)), expected);
}

#[test]
fn a_load_within_max_idle_builds_nothing_more() {
    let (pool, _) = probes(Policy::new().max_idle(40));
    hold(&pool, 40);
    let built = pool.built();
    (0..=40).for_each(|count| drop(hold(&pool, count)));
    assert_eq!(pool.built(), built);
}

#[test]
fn growth_builds_at_most_that_many_spares() {
    for growth in [Growth::Double, Growth::Step(1000)] {
        for max_idle in [0, 3] {
            let (pool, _) = probes(Policy::new().growth(growth).max_idle(max_idle));
            let guards_and_spares = (0..100).map(|_| (pool.acquire().unwrap(), pool.free()));
            let (_guards, spares): (Vec<_>, Vec<_>) = guards_and_spares.unzip();
            assert_eq!(spares.into_iter().max(), Some(max_idle));
        }
    }
}

#[test]
fn reserve_may_build_more_and_the_excess_goes_as_it_is_used() {
    let (pool, lab) = probes(doubling(0, 100).max_idle(2));
    pool.reserve(50).unwrap();
    assert_eq!(lab.objects(), 50);
    hold(&pool, 50);
    assert_eq!((lab.objects(), pool.built()), (kept(2), 50));
}

#[test]
fn reserve_does_not_rebuild_a_whole_burst_of_discarded_objects() {
    for (count, built) in [(1, 4), (10, 10)] {
        let (pool, lab) = probes(Policy::new().max(200).max_idle(4));
        hold(&pool, 200).into_iter().for_each(Guard::discard);
        pool.reserve(count).unwrap();
        assert_eq!(lab.objects(), built);
        assert_reaches_max(&pool, &lab);
    }
}

#[test]
fn the_default_prewarm_is_at_most_max_idle() {
    let prewarm = |policy| probes(policy).0.capacity();
    assert_eq!(
        [0, 3, 100].map(|n| prewarm(Policy::new().max_idle(n))),
        [0, 3, 16]
    );
    assert_eq!(prewarm(Policy::new().max_idle(9).max(4)), 4);
    assert_eq!(Policy::new().get_max_idle(), None);
    assert_eq!(Policy::new().max_idle(9).get_max_idle(), Some(9));
}
