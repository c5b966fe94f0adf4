//! Storage that the allocator refuses is an error, not an abort.

use heap_meter::{Refuse, refusing};
use pool_core::{Error, Growth, Policy};

use super::{assert_reaches_max, hold, probes};
use crate::support::{Lab, Page, at_every_allocation, doubling, fixed};
use crate::{Guard, GuardPool};

#[test]
fn a_constructor_returns_an_error() {
    let name_and_factory = 2;
    at_every_allocation(name_and_factory, |scarcity| {
        let lab = Lab::default();
        match scarcity.during(|| GuardPool::from_fn("probes", fixed(5), lab.factory())) {
            Ok(pool) => assert_reaches_max(&pool, &lab),
            Err(error) => assert!(matches!(error, Error::OutOfMemory { capacity: 5, .. })),
        }
        assert_eq!(lab.objects(), 0);
    });
}

#[test]
fn reserve_keeps_what_it_built() {
    at_every_allocation(0, |scarcity| {
        let (pool, lab) = probes(doubling(2, 20));
        match scarcity.during(|| pool.reserve(9)) {
            Ok(()) => assert_eq!(lab.objects(), 9),
            Err(error) => assert!(matches!(error, Error::OutOfMemory { capacity: 9, .. })),
        }
        assert_reaches_max(&pool, &lab);
    });
}

#[test]
fn growth_refilling_release_and_trim_never_abort() {
    at_every_allocation(0, |scarcity| {
        let (pool, lab) = probes(doubling(1, 20));
        drop(pool.acquire().map(Guard::detach));
        scarcity.during(|| {
            let guards = [(); 20].map(|()| pool.acquire());
            let held = guards.iter().flatten().count();
            assert_eq!(
                (pool.in_use(), pool.stats().refused),
                (held, 20 - held as u64)
            );
            drop(guards);
            pool.trim();
        });
        assert_reaches_max(&pool, &lab);
    });
}

#[test]
fn dropping_what_max_idle_has_no_room_for_never_aborts() {
    at_every_allocation(0, |scarcity| {
        let (pool, lab) = probes(doubling(0, 20).max_idle(1));
        scarcity.during(|| drop([(); 20].map(|()| pool.acquire())));
        assert_reaches_max(&pool, &lab);
    });
}

#[test]
fn an_acquire_says_that_the_allocator_refused() {
    let (pool, _) = probes(doubling(2, 20));
    let _guards = hold(&pool, 2);
    let refusal = refusing(Refuse::From(0), || pool.acquire()).err().unwrap();
    assert_eq!(
        refusal.to_string(),
        "pool `probes` is exhausted: 2/20 in use, and the allocator refused it more storage; \
         free memory or lower `max`",
    );
}

#[test]
fn an_impossible_size_is_an_error_before_anything_is_built() {
    let create = |policy| GuardPool::<String>::from_fn("huge", policy, || unreachable!());
    let errors = refusing(Refuse::Above(1 << 24), || {
        let empty = create(doubling(0, Policy::MAX_LIMIT)).unwrap();
        [
            create(fixed(Policy::MAX_LIMIT)).unwrap_err(),
            empty.reserve(usize::MAX).unwrap_err(),
        ]
    });
    for error in errors {
        assert_eq!(
            error.to_string(),
            "pool `huge` could not allocate storage for 2147483648 objects; \
             prewarm or reserve fewer",
        );
    }
}

#[test]
fn too_many_large_objects_are_an_error_though_each_would_fit() {
    let pool = GuardPool::<Page<4096>>::from_fn("pages", doubling(0, 100_000), || unreachable!());
    let pool = pool.unwrap();
    let error = refusing(Refuse::Above(1 << 24), || pool.reserve(usize::MAX)).unwrap_err();
    assert!(matches!(
        error,
        Error::OutOfMemory {
            capacity: 100_000,
            ..
        }
    ));
}

#[test]
fn an_impossible_step_builds_only_the_object_that_was_asked_for() {
    let (pool, lab) = probes(doubling(0, 1 << 20).growth(Growth::Step(1 << 20)));
    assert!(refusing(Refuse::Above(1 << 24), || pool.acquire().is_ok()));
    assert_eq!(lab.objects(), 1);
}
