//! A panic in user code neither poisons the pool nor shrinks its reach.

use super::{assert_reaches_max, hold, last_calls, probes, whole_life};
use crate::support::{Call, Lab, Probe, doubling, fixed, inject_panic, panicked};
use crate::{Guard, GuardPool, Pointer, elsewhere};

/// Between them, every call that a pool makes into user code.
const ACTIONS: [fn(&Pointer<GuardPool<Probe>>); 7] = [
    |pool| whole_life(pool),
    |pool| drop(pool.acquire_owned_with(|probe| probe.configure(1))),
    |pool| drop(hold(pool, pool.max())),
    |pool| drop(pool.acquire().map(Guard::detach)),
    |pool| drop(pool.acquire().map(Guard::discard)),
    |pool| pool.reserve(usize::MAX).unwrap(),
    |pool| _ = (pool.reserve(4), hold(pool, 2), pool.trim()),
];

#[test]
fn a_panic_at_any_call_leaves_the_pool_usable() {
    for policy in [
        fixed(3),
        doubling(0, 5),
        doubling(2, 20),
        doubling(0, 5).max_idle(0),
        doubling(1, 9).max_idle(2),
    ] {
        for action in ACTIONS {
            for nth in 0.. {
                let (pool, lab) = probes(policy);
                let pool = Pointer::new(pool);
                let panicked = lab.panic_at(nth, |_| true, || action(&pool));
                assert_reaches_max(&pool, &lab);
                drop(pool);
                assert_eq!(lab.objects(), 0);
                if !panicked {
                    break;
                }
            }
        }
    }
}

#[test]
fn a_panic_while_building_or_dropping_a_pool_leaks_nothing() {
    let constructors: [fn(&Lab) -> _; 2] = [
        |lab| GuardPool::from_fn("probes", fixed(20), lab.factory()),
        |lab| GuardPool::from_template("probes", fixed(20), lab.factory()()),
    ];
    // A template adds its own build and drop.
    for (create, calls) in constructors.into_iter().zip([69, 71]) {
        for nth in 0..=calls {
            let lab = Lab::default();
            let create_use_and_drop = || {
                hold(&create(&lab).unwrap(), 3);
            };
            assert_eq!(
                lab.panic_at(nth, |_| true, create_use_and_drop),
                nth < calls
            );
            assert_eq!(lab.objects(), 0);
        }
    }
}

#[test]
fn a_broken_object_is_reset_once_and_dropped_and_another_built_when_needed() {
    for call in [Call::Closure, Call::Spawn, Call::Despawn, Call::Reset] {
        let (pool, lab) = probes(fixed(1));
        elsewhere(|| lab.panic_in(call, || whole_life(&pool)));
        assert_eq!((pool.in_use(), pool.capacity(), lab.objects()), (0, 1, 0));
        assert_eq!((lab.count(Call::Reset), lab.dropped_unreset()), (2, 0));
        let probe = pool.acquire().unwrap();
        assert_eq!((probe.id, probe.value, pool.stats().growths), (1, 0, 0));
    }
}

#[test]
fn a_drop_that_panics_in_a_trim_still_frees_its_place() {
    let (pool, lab) = probes(doubling(0, 3));
    hold(&pool, 3);
    lab.panic_in(Call::Drop, || pool.trim());
    assert_eq!((pool.capacity(), lab.objects()), (2, 2));
    assert_reaches_max(&pool, &lab);
}

/// Drops `held` as a panic unwinds.
fn panic_holding<H>(held: H) {
    assert!(panicked(|| {
        let _held = held;
        inject_panic()
    }));
}

#[test]
fn a_guard_that_a_panic_drops_ends_its_life_and_never_returns_its_object() {
    let (pool, lab) = probes(fixed(2));
    let pool = Pointer::new(pool);
    let guards = (pool.acquire().unwrap(), pool.acquire_owned().unwrap());
    let expected = [guards.0.id, guards.1.id].map(last_calls).concat();
    assert_eq!(lab.record(|| panic_holding(guards)), expected);
    assert_eq!((pool.capacity(), lab.objects()), (2, 0));
    assert_reaches_max(&pool, &lab);
}

#[test]
fn a_second_panic_as_that_life_ends_does_not_abort() {
    for call in [Call::Despawn, Call::Reset, Call::Drop] {
        let (pool, lab) = probes(fixed(1));
        let guard = pool.acquire().unwrap();
        let id = guard.id;
        let calls = lab.record_failing(call, || panic_holding(guard));
        assert_eq!(calls, last_calls(id));
        assert_reaches_max(&pool, &lab);
    }
}

#[test]
fn nor_does_a_panic_in_each_of_its_steps() {
    let (pool, lab) = probes(fixed(1));
    let guard = pool.acquire().unwrap();
    lab.listen(|_, _| inject_panic(), || panic_holding(guard));
    assert_eq!((lab.count(Call::Reset), lab.objects()), (2, 0));
    assert_reaches_max(&pool, &lab);
}

#[test]
fn a_reset_that_panics_after_a_failed_set_up_is_caught() {
    let (pool, lab) = probes(fixed(1));
    let set_up = || assert!(panicked(|| pool.acquire_with(|_| inject_panic())));
    let calls = lab.record_failing(Call::Reset, set_up);
    assert_eq!(calls, [(Call::Reset, 0), (Call::Drop, 0)]);
    assert_reaches_max(&pool, &lab);
}
