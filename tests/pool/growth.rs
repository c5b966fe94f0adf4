//! What a pool does when it runs dry, and when it is full.

use pool_core::{Error, Growth, Policy};

use crate::support::{Call, doubling, fixed, logged};
use crate::{by_age, fill, probes, recycling, spawn};

/// Spawns up to the cap, and checks each capacity on the way.
#[track_caller]
fn assert_grows(policy: Policy, expected: &[usize]) {
    let (mut pool, lab) = probes(policy);
    let mut capacities = vec![pool.capacity()];
    while !pool.at_cap() {
        let was_dry = pool.free() == 0;
        pool.spawn().unwrap();
        if was_dry {
            capacities.push(pool.capacity());
        }
        assert_eq!(capacities.last(), Some(&pool.capacity()));
        assert_eq!(lab.objects(), pool.capacity());
    }
    assert_eq!(capacities, expected);
    assert!(pool.spawn().is_err());
    assert_eq!(pool.stats().growths, expected.len() as u64 - 1);
}

#[test]
fn fixed_never_grows() {
    assert_grows(fixed(3), &[3]);
}

#[test]
fn linear_adds_prewarm() {
    assert_grows(doubling(3, 11).growth(Growth::Linear), &[3, 6, 9, 11]);
    assert_grows(doubling(0, 3).growth(Growth::Linear), &[0, 1, 2, 3]);
    assert_grows(
        Policy::new().max(50).growth(Growth::Linear),
        &[16, 32, 48, 50],
    );
}

#[test]
fn step_adds_its_size() {
    assert_grows(doubling(2, 5).growth(Growth::Step(1)), &[2, 3, 4, 5]);
    assert_grows(doubling(2, 13).growth(Growth::Step(5)), &[2, 7, 12, 13]);
    assert_grows(doubling(2, 9).growth(Growth::Step(usize::MAX)), &[2, 9]);
}

#[test]
fn double_doubles() {
    assert_grows(Policy::new(), &[16, 32, 64, 128, 256]);
    assert_grows(doubling(3, 20), &[3, 6, 12, 20]);
    assert_grows(doubling(0, 5), &[0, 1, 2, 4, 5]);
}

#[test]
fn a_refusal_names_the_pool_and_runs_no_user_code() {
    let (mut pool, lab) = probes(fixed(2));
    fill(&mut pool, 2);
    assert_eq!(
        lab.record(|| pool.spawn_with(|probe| probe.configure(9))),
        []
    );

    let refusal = pool.spawn().unwrap_err();
    let text = "pool `probes` is exhausted: 2/2 in use; release objects sooner or raise `max`";
    assert_eq!(
        (refusal.name(), refusal.in_use(), refusal.max()),
        ("probes", 2, 2)
    );
    assert_eq!(refusal.to_string(), text);
    assert_eq!(Error::from(refusal).to_string(), text);
    assert_eq!(pool.stats().refused, 2);
}

#[test]
fn each_pool_logs_its_first_refusal_only() {
    for _pool in 0..2 {
        let (mut pool, _) = probes(doubling(1, 2));
        assert!(logged(|| drop(fill(&mut pool, 2))).is_empty());
        assert_eq!(
            logged(|| assert!(pool.spawn().is_err())),
            ["WARN pool_core: pool `probes` is exhausted: 2/2 in use; \
              release objects sooner or raise `max` (later refusals are only counted)"],
        );
        let later = logged(|| {
            assert!(pool.spawn().is_err());
            pool.release_all();
            pool.trim();
            assert_eq!(pool.spawn_many(3, |_, _, _| {}), 2);
        });
        assert!(later.is_empty());
    }
}

#[test]
fn recycling_ends_the_oldest_life_and_reuses_its_object() {
    let (mut pool, lab) = probes(recycling(fixed(3)));
    let old = fill(&mut pool, 3);
    assert_eq!(
        lab.record(|| spawn(&mut pool, 3)),
        [
            (Call::Despawn, 0),
            (Call::Reset, 0),
            (Call::Closure, 0),
            (Call::Spawn, 0)
        ],
    );
    assert!(!pool.contains(old[0]));
    assert_eq!(by_age(&pool), [1, 2, 3]);
}

#[test]
fn recycling_goes_by_age_not_by_slot() {
    let (mut pool, _) = probes(recycling(fixed(3)));
    let old = fill(&mut pool, 3);
    pool.release(old[0]);
    spawn(&mut pool, 3);
    spawn(&mut pool, 4);
    assert_eq!(by_age(&pool), [2, 3, 4]);
}

#[test]
fn recycling_starts_only_at_the_cap_and_is_no_refusal() {
    let (mut pool, _) = probes(recycling(doubling(1, 4)));
    assert!(logged(|| drop(fill(&mut pool, 7))).is_empty());
    assert_eq!(by_age(&pool), [3, 4, 5, 6]);
    assert_eq!(
        pool.stats().to_string(),
        "4/4 in use, 0 free, capacity 4, peak 4, 0 refused, 3 recycled, 2 growths",
    );
}

#[test]
fn counters_tell_the_pools_story() {
    let (mut pool, _) = probes(doubling(2, 7));
    assert_eq!((pool.stats().peak, pool.at_cap()), (0, false));
    fill(&mut pool, 7);
    assert!(pool.at_cap());
    (0..5).for_each(|_| assert!(pool.spawn().is_err()));
    pool.retain(|_, probe| probe.value < 1);
    pool.reserve(1).unwrap();

    assert_eq!((pool.name(), pool.at_cap()), ("probes", false));
    assert_eq!(
        [pool.in_use(), pool.free(), pool.capacity(), pool.max()],
        [1, 6, 7, 7]
    );
    pool.trim();
    spawn(&mut pool, 0);
    spawn(&mut pool, 0);
    let stats = pool.stats();
    assert_eq!(
        [
            stats.in_use,
            stats.free,
            stats.capacity,
            stats.max,
            stats.peak
        ],
        [3, 1, 4, 7, 7]
    );
    assert_eq!([stats.refused, stats.recycled, stats.growths], [5, 0, 3]);
    assert_eq!(
        stats.to_string(),
        "3/7 in use, 1 free, capacity 4, peak 7, 5 refused, 0 recycled, 3 growths",
    );
}

#[test]
fn a_factory_that_panics_at_once_has_grown_nothing() {
    let (mut pool, lab) = probes(doubling(0, 8));
    lab.panic_in(Call::Build, || pool.spawn());
    assert_eq!((pool.capacity(), pool.stats().growths), (0, 0));
}
