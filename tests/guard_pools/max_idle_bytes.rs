//! `max_idle_bytes`: what counts towards it, and each way that it is given back.

use std::cell::Cell;

use pool_core::{Policy, Poolable};

use super::{assert_reaches_max, hold, last_calls, probes};
use crate::support::{Call, Lab, Probe, doubling, fixed, inject_panic, panicked};
use crate::{Guard, GuardPool, elsewhere};

const BUDGET: usize = 1 << 20;

/// Whether the pool keeps an object whose life ends with `bytes`.
fn keeps(pool: &GuardPool<Probe>, lab: &Lab, bytes: usize) -> bool {
    let guard = pool.acquire_with(|probe| probe.bytes = bytes).unwrap();
    let objects = lab.objects();
    drop(guard);
    lab.objects() == objects
}

#[test]
fn a_large_object_is_kept_up_to_the_last_byte_and_a_small_one_always() {
    for (budget, most) in [(0, Probe::SMALL), (BUDGET, BUDGET)] {
        for policy in [Policy::new(), doubling(0, 1), fixed(1)] {
            let (pool, lab) = probes(policy.max_idle_bytes(budget));
            let kept = [most, most + 1, most, usize::MAX].map(|bytes| keeps(&pool, &lab, bytes));
            assert_eq!(kept, [true, false, true, false]);
        }
    }
}

#[test]
fn an_object_with_no_room_ends_its_life_as_usual_and_is_dropped() {
    let (pool, lab) = probes(fixed(2).max_idle_bytes(0));
    let guard = pool.acquire_with(|probe| probe.bytes = BUDGET).unwrap();
    let expected = last_calls(guard.id);
    assert_eq!(lab.record(|| drop(guard)), expected);
    assert_eq!(pool.capacity(), 2);
    assert_reaches_max(&pool, &lab);
}

#[test]
fn only_what_is_above_a_new_object_counts() {
    let policy = Policy::new().prewarm(0).max_idle_bytes(BUDGET);
    let new = || Vec::<u8>::with_capacity(8 * BUDGET);
    let pool = GuardPool::from_fn("buffers", policy, new).unwrap();
    for (bytes, kept) in [(9 * BUDGET, 9 * BUDGET), (9 * BUDGET + 1, 8 * BUDGET)] {
        pool.acquire().unwrap().reserve_exact(bytes);
        assert_eq!(pool.acquire().unwrap().capacity(), kept);
    }
}

#[test]
fn a_new_object_is_the_latest_that_the_factory_built() {
    for (sizes, kept) in [([0, BUDGET], 2), ([BUDGET, 0], 1)] {
        let lab = Lab::default();
        let new = lab.factory();
        let factory = move || {
            let mut probe = new();
            probe.bytes = sizes[probe.id];
            probe
        };
        let pool = GuardPool::from_fn("probes", fixed(2).max_idle_bytes(0), factory).unwrap();
        hold(&pool, 2);
        assert_eq!(lab.objects(), kept);
    }
}

#[test]
fn a_large_object_counts_while_it_is_lent_out_again() {
    let (pool, lab) = probes(doubling(0, 2).max_idle_bytes(BUDGET));
    assert!(keeps(&pool, &lab, BUDGET));
    let _large = pool.acquire().unwrap();
    assert!(!elsewhere(|| keeps(&pool, &lab, Probe::SMALL + 1)));
}

#[test]
fn every_way_out_gives_the_budget_back() {
    let ways: [fn(&GuardPool<Probe>, &Lab); 12] = [
        |pool, _| drop(Guard::detach(pool.acquire().unwrap())),
        |pool, _| Guard::discard(pool.acquire().unwrap()),
        |pool, _| _ = pool.trim(),
        |pool, _| pool.acquire().unwrap().bytes = 0,
        |pool, _| pool.acquire().unwrap().bytes += 1,
        |pool, _| {
            // The large one ends its life last, and finds `max_idle` reached.
            hold(pool, 4).into_iter().rev().for_each(drop);
        },
        |pool, _| assert!(panicked(|| pool.acquire().map(|_held| inject_panic()))),
        |pool, _| assert!(panicked(|| pool.acquire_with(|_| inject_panic()))),
        |pool, lab| lab.panic_in(Call::Spawn, || pool.acquire()),
        |pool, lab| lab.panic_in(Call::Despawn, || pool.acquire()),
        |pool, lab| lab.panic_in(Call::Reset, || pool.acquire()),
        |pool, lab| lab.panic_in(Call::Drop, || pool.trim()),
    ];
    for (number, way) in ways.into_iter().enumerate() {
        let (pool, lab) = probes(doubling(0, 4).max_idle(1).max_idle_bytes(BUDGET));
        assert!(keeps(&pool, &lab, BUDGET));
        way(&pool, &lab);
        assert_eq!(lab.large_bytes(), 0, "way {number}");
        let kept = [BUDGET + 1, BUDGET].map(|bytes| keeps(&pool, &lab, bytes));
        assert_eq!(kept, [false, true], "way {number}");
    }
}

#[test]
fn a_measure_that_panics_costs_only_its_object() {
    thread_local!(static FAILS: Cell<bool> = const { Cell::new(false) });

    #[derive(Default)]
    struct Shaky;

    impl Poolable for Shaky {
        fn reset(&mut self) {}

        fn retained_bytes(_: &mut Self) -> usize {
            if FAILS.take() { inject_panic() } else { 0 }
        }
    }

    let pool = GuardPool::<Shaky>::new("shaky", doubling(0, 1).max_idle_bytes(0)).unwrap();
    // First as the object is built, and then as its life ends.
    for _ in 0..2 {
        FAILS.set(true);
        assert!(panicked(|| pool.acquire()));
        assert_eq!(pool.in_use(), 0);
        assert!(pool.acquire().is_ok());
    }
}
