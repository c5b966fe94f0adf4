//! Storage that the allocator refuses is an error, not an abort.

use heap_meter::{Refuse, measure, refusing};
use pool_core::{Error, Growth, Policy, Pool};

use crate::support::{Empty, Lab, Page, Probe, at_every_allocation, doubling, fixed};
use crate::{by_age, fill, probes, recycling, values};

const POLICY: Policy = doubling(2, 70).ordered(true);

/// The pool holds just the values `0..live`, and reaches `max` with no more help than `reserve`.
fn assert_intact(mut pool: Pool<Probe>, lab: &Lab, live: usize) {
    assert_eq!(values(&pool), Vec::from_iter(0..live));
    assert_eq!(by_age(&pool), values(&pool));
    assert_eq!(lab.objects(), pool.capacity());
    pool.reserve(usize::MAX).unwrap();
    let ((), usage) = measure(|| {
        _ = pool.spawn_many(usize::MAX, |_, _, _| {});
        assert!(pool.at_cap());
        pool.release_all();
    });
    assert_eq!(usage.allocations, 0);
}

#[test]
fn a_constructor_returns_an_error() {
    let name_and_factory = 2;
    at_every_allocation(name_and_factory, |scarcity| {
        let lab = Lab::default();
        match scarcity.during(|| Pool::from_fn("probes", POLICY, lab.factory())) {
            Ok(pool) => assert_intact(pool, &lab, 0),
            Err(error) => assert!(matches!(error, Error::OutOfMemory { capacity: 2, .. })),
        }
        assert_eq!(lab.objects(), 0);
    });
}

#[test]
fn reserve_builds_all_or_nothing() {
    at_every_allocation(0, |scarcity| {
        let (mut pool, lab) = probes(POLICY);
        fill(&mut pool, 40);
        match scarcity.during(|| pool.reserve(26)) {
            Ok(()) => assert_eq!(pool.capacity(), 66),
            Err(error) => {
                assert!(matches!(error, Error::OutOfMemory { capacity: 66, .. }));
                assert_eq!(pool.capacity(), 64);
            }
        }
        assert_intact(pool, &lab, 40);
    });
}

#[test]
fn growth_stops_a_burst() {
    for growth in [Growth::Double, Growth::Step(1)] {
        at_every_allocation(0, |scarcity| {
            let (mut pool, lab) = probes(POLICY.growth(growth));
            let got = scarcity.during(|| pool.spawn_many(70, |n, _, probe| probe.configure(n)));
            assert_eq!(pool.stats().refused, u64::from(got < 70));
            assert_intact(pool, &lab, got);
        });
    }
}

#[test]
fn trim_drops_its_objects_anyway() {
    at_every_allocation(0, |scarcity| {
        let (mut pool, lab) = probes(POLICY);
        fill(&mut pool, 70);
        pool.retain(|_, probe| probe.value < 5);
        assert_eq!(scarcity.during(|| pool.trim()), 65);
        assert_intact(pool, &lab, 5);
    });
}

#[test]
fn a_spawn_says_that_the_allocator_refused() {
    let (mut pool, _) = probes(POLICY);
    fill(&mut pool, 2);
    let refusal = refusing(Refuse::From(0), || pool.spawn()).unwrap_err();
    assert_eq!((refusal.in_use(), refusal.max()), (2, 70));
    assert_eq!(
        refusal.to_string(),
        "pool `probes` is exhausted: 2/70 in use, and the allocator refused it more storage; \
         free memory or lower `max`",
    );
    assert_eq!(pool.stats().growths, 0);
}

#[test]
fn a_recycling_pool_that_cannot_grow_recycles_what_it_has() {
    let (mut pool, _) = probes(recycling(doubling(0, 8)));
    assert!(refusing(Refuse::From(0), || pool.spawn()).is_err());
    fill(&mut pool, 2);
    let burst = || pool.spawn_many(3, |n, _, probe| probe.configure(10 + n));
    assert_eq!(refusing(Refuse::From(0), burst), 2);
    assert_eq!(by_age(&pool), [10, 11]);
}

#[test]
fn a_small_step_fits_where_doubling_would_not() {
    let policy = doubling(4, 100).growth(Growth::Step(1));
    let mut pool: Pool<Page<1>> = Pool::new("pages", policy).unwrap();
    let six_pages = Refuse::Above(6 * size_of::<Page<1>>());
    assert_eq!(
        refusing(six_pages, || pool.spawn_many(100, |_, _, _| {})),
        6
    );
}

#[test]
fn a_small_step_fits_whichever_allocation_of_the_doubling_is_refused() {
    for nth in 0..12 {
        let (mut pool, _) = probes(doubling(64, 1000).growth(Growth::Step(1)));
        fill(&mut pool, 64);
        assert!(refusing(Refuse::Nth(nth), || pool.spawn()).is_ok());
    }
}

const MEMORY_CAP: Refuse = Refuse::Above(1 << 24);

#[test]
fn an_impossible_size_is_an_error_at_once() {
    let policy = fixed(Policy::MAX_LIMIT);
    for error in refusing(MEMORY_CAP, || {
        [
            Pool::<Empty>::new("huge", policy).unwrap_err(),
            Pool::<String>::new("huge", policy).unwrap_err(),
            Pool::<Page<100_000>>::new("huge", policy).unwrap_err(),
        ]
    }) {
        assert_eq!(
            error.to_string(),
            "pool `huge` could not allocate storage for 2147483648 objects; \
             prewarm or reserve fewer",
        );
    }
}

#[test]
fn a_refused_reserve_gives_back_the_blocks_it_was_granted() {
    let mut pool: Pool<Empty> = Pool::new("huge", doubling(4, Policy::MAX_LIMIT)).unwrap();
    for count in [1 << 22, usize::MAX] {
        let (result, usage) = measure(|| refusing(MEMORY_CAP, || pool.reserve(count)));
        assert!(result.is_err());
        assert_eq!((usage.bytes, pool.capacity()), (0, 4));
    }
}

#[test]
fn a_spawn_after_a_refusal_costs_one_request_and_grows_when_memory_returns() {
    for growth in [Growth::Double, Growth::Step(1)] {
        for policy in [doubling(1000, 9999), recycling(doubling(1000, 9999))] {
            let mut pool: Pool<String> = Pool::new("names", policy.growth(growth)).unwrap();
            _ = pool.spawn_many(1000, |_, _, _| {});
            let too_little = Refuse::Above(1000 * size_of::<String>());
            let mut spawn = || measure(|| refusing(too_little, || drop(pool.spawn()))).1;
            spawn();
            for _ in 0..20 {
                let usage = spawn();
                assert_eq!((usage.allocations, usage.bytes), (1, 0));
            }
            pool.spawn().unwrap();
            assert_eq!((pool.in_use(), pool.stats().growths), (1001, 1));
        }
    }
}

#[test]
fn small_steps_share_their_allocations_also_when_doubling_is_refused() {
    let policy = doubling(1000, 9999).growth(Growth::Step(1));
    let mut pool: Pool<Page<1>> = Pool::new("pages", policy).unwrap();
    let limit = Refuse::Above(1900 * size_of::<Page<1>>());
    let (got, usage) = measure(|| refusing(limit, || pool.spawn_many(9999, |_, _, _| {})));
    assert_eq!(got, 1900);
    assert!(usage.allocations < 300, "{usage:?} for 900 steps");
}

#[test]
fn a_restore_that_cannot_grow_changes_nothing() {
    at_every_allocation(0, |scarcity| {
        let (mut pool, lab) = probes(POLICY);
        fill(&mut pool, 40);
        let snapshot = pool.snapshot();
        pool.retain(|_, probe| probe.value < 5);
        pool.trim();
        match scarcity.during(|| pool.restore(&snapshot)) {
            Ok(()) => assert_intact(pool, &lab, 40),
            Err(error) => {
                assert!(matches!(error, Error::OutOfMemory { capacity: 40, .. }));
                assert_intact(pool, &lab, 5);
            }
        }
    });
}
