//! A panic in user code leaves the pool usable.

use pool_core::restorable::Restorable;
use pool_core::{Growth, Policy, Pool, Snapshot};

use crate::support::{Call, Enemy, Lab, Probe, doubling, fixed, inject_panic, panicked};
use crate::{by_age, fill, probes, recycling, spawn, values};

type Action = fn(&mut Pool<Probe>);

/// Between them, every call that a pool makes into user code.
const ACTIONS: [Action; 15] = [
    |pool| drop(pool.spawn()),
    |pool| drop(pool.spawn_with(|probe| probe.configure(1))),
    |pool| _ = pool.spawn_many(9, |number, _, probe| probe.configure(number)),
    |pool| pool.release_all(),
    |pool| drop(pool.detach(pool.handle_at(0).unwrap())),
    |pool| pool.retain(|_, probe| probe.visit() == 2),
    |pool| pool.par_retain(|_, probe| probe.visit() == 2),
    |pool| pool.for_each_handle(|pool, handle| _ = (pool[handle].visit(), pool.release(handle))),
    |pool| _ = pool.flush_with(|_, probe| _ = probe.visit()),
    |pool| pool.for_each_parked(|probe| probe.configure(1)),
    |pool| pool.reserve(usize::MAX).unwrap(),
    |pool| _ = pool.trim(),
    |pool| _ = pool.trim_with(|mut probe| probe.configure(1)),
    |pool| pool.restore(&Snapshot::default()).unwrap(),
    |pool| {
        let snapshot = pool.snapshot();
        pool.retain(|_, probe| probe.value != 2);
        _ = pool.spawn_many(3, |_, _, _| {});
        pool.restore(&snapshot).unwrap();
    },
];

/// A pool with live, marked, parked and never-used objects.
fn busy_pool(policy: Policy) -> (Pool<Probe>, Lab) {
    let (mut pool, lab) = probes(policy);
    pool.reserve(6).unwrap();
    let handles = fill(&mut pool, 5);
    pool.release(handles[1]);
    pool.release(handles[4]);
    pool.release_later(handles[0]);
    pool.release_later(handles[3]);
    (pool, lab)
}

/// The probes check the rest: they fail if a pool hands one out or calls a hook out of turn.
fn assert_usable(mut pool: Pool<Probe>, lab: &Lab) {
    pool_core::__private::check_invariants(&pool);
    assert_eq!(values(&pool).len(), pool.in_use());
    assert_eq!(pool.in_use() + pool.free(), pool.capacity());
    assert!(pool.handles().all(|handle| pool.contains(handle)));
    assert!(!pool.policy().is_ordered() || by_age(&pool).len() == pool.in_use());
    assert!(pool.in_use() <= pool.stats().peak);

    pool.flush();
    let (room, recycled) = (pool.max() - pool.in_use(), pool.stats().recycled);
    fill(&mut pool, room);
    assert!(pool.at_cap());
    assert_eq!((pool.flush(), pool.stats().recycled), (0, recycled));
    assert_eq!(lab.objects(), pool.max());
    drop(pool);
    assert_eq!(lab.objects(), 0);
}

const POLICIES: [Policy; 4] = [
    fixed(6),
    recycling(fixed(5)),
    doubling(2, 9).ordered(true),
    recycling(doubling(0, 8).growth(Growth::Step(1))),
];

#[test]
fn a_panic_at_any_call_leaves_the_pool_usable() {
    for policy in POLICIES {
        for action in ACTIONS {
            for nth in 0.. {
                let (mut pool, lab) = busy_pool(policy);
                let panicked = lab.panic_at(nth, |_| true, || action(&mut pool));
                assert_usable(pool, &lab);
                if !panicked {
                    break;
                }
            }
        }
    }
}

#[test]
fn a_panic_at_any_call_leaves_a_pool_with_spoilt_objects_usable() {
    for policy in POLICIES {
        for action in ACTIONS {
            for nth in 0.. {
                let (mut pool, lab) = busy_pool(policy);
                lab.panic_in(Call::Closure, || spawn(&mut pool, 0));
                lab.panic_in(Call::Reset, || pool.retain(|_, probe| probe.value != 3));
                let panicked = lab.panic_at(nth, |_| true, || action(&mut pool));
                assert_usable(pool, &lab);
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
        |lab| Pool::from_fn("probes", fixed(3), lab.factory()),
        |lab| Pool::from_template("probes", fixed(3), lab.factory()()),
    ];
    // A template adds its own build and drop.
    for (create, calls) in constructors.into_iter().zip([17, 19]) {
        for nth in 0..=calls {
            let lab = Lab::default();
            let create_use_and_drop = || {
                fill(&mut create(&lab).unwrap(), 2);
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
fn a_spoilt_object_keeps_its_place_and_is_rebuilt_when_needed() {
    for call in [Call::Closure, Call::Spawn, Call::Despawn, Call::Reset] {
        let (mut pool, lab) = probes(fixed(1));
        lab.panic_in(call, || {
            let probe = spawn(&mut pool, 7);
            pool.release(probe)
        });
        assert_eq!((pool.in_use(), pool.free(), pool.capacity()), (0, 1, 1));
        let probe = pool.spawn().unwrap();
        assert_eq!(
            (pool[probe].id, pool[probe].value, lab.objects()),
            (1, 0, 1)
        );

        pool.release(probe);
        assert_eq!(lab.record(|| pool.spawn()), [(Call::Spawn, 1)]);
        assert_eq!(pool.stats().growths, 0);
    }
}

#[test]
fn a_rebuilt_object_is_reset_from_the_template() {
    let mut pool = Pool::from_template("ogres", fixed(1), Enemy::new(90, 5)).unwrap();
    assert!(panicked(|| pool.spawn_with(|ogre| {
        *ogre = Enemy::new(1, 1);
        inject_panic()
    })));
    let ogre = pool.spawn().unwrap();
    assert_eq!(pool[ogre], Enemy::new(90, 5));
}

#[test]
fn the_handle_of_a_life_that_never_began_is_dead() {
    let (mut pool, lab) = probes(fixed(2));
    let mut handles = Vec::new();
    let burst = || pool.spawn_many(2, |_, handle, _| handles.push(handle));
    assert!(lab.panic_at(1, |call| call == Call::Spawn, burst));
    assert!(pool.contains(handles[0]) && !pool.contains(handles[1]));
    spawn(&mut pool, 0);
    assert!(!pool.contains(handles[1]));
}

#[test]
fn what_a_flush_had_not_released_stays_live_and_marked() {
    for (call, left) in [
        (Call::Closure, &[1, 2][..]),
        (Call::Despawn, &[2]),
        (Call::Reset, &[2]),
    ] {
        let (mut pool, lab) = probes(fixed(3));
        for handle in fill(&mut pool, 3) {
            pool.release_later(handle);
        }
        let flush = || pool.flush_with(|_, probe| _ = probe.visit());
        assert!(lab.panic_at(1, move |made| made == call, flush));
        assert_eq!(values(&pool), left);
        assert_eq!(pool.flush(), left.len());
    }
}

#[test]
fn a_par_retain_that_panicked_leaves_no_verdicts_behind() {
    for call in [Call::Closure, Call::Despawn] {
        let (mut pool, lab) = probes(fixed(100));
        fill(&mut pool, 100);
        let release_all = || pool.par_retain(|_, probe| probe.visit() > 100);
        assert!(lab.panic_at(50, move |made| made == call, release_all));
        let live = values(&pool);
        pool.par_retain(|_, _| true);
        assert_eq!((pool.flush(), values(&pool)), (0, live));
    }
}

#[test]
fn verdicts_that_a_panic_left_behind_go_with_their_trimmed_slots() {
    for regrown in [1, 200] {
        let (mut pool, lab) = probes(doubling(1, 200));
        fill(&mut pool, 100);
        lab.panic_in(Call::Despawn, || pool.par_retain(|_, _| false));
        pool.release_all();
        pool.trim();
        fill(&mut pool, regrown);
        pool.par_retain(|_, _| true);
        assert_eq!(pool.in_use(), regrown);
    }
}

#[test]
fn trim_with_drops_a_spoilt_object() {
    let (mut pool, lab) = probes(doubling(0, 2));
    pool.reserve(2).unwrap();
    lab.panic_in(Call::Spawn, || pool.spawn());
    let mut taken = Vec::new();
    pool.trim_with(|probe| taken.push(probe.id));
    assert_eq!((taken, pool.capacity(), lab.objects()), (vec![1], 0, 0));
    assert_usable(pool, &lab);
}

#[test]
fn a_panic_in_a_pools_drop_skips_the_other_hooks_and_no_reset() {
    for call in [Call::Despawn, Call::Reset] {
        for is_unwinding in [false, true] {
            let (mut pool, lab) = probes(fixed(3));
            fill(&mut pool, 3);
            let end = || {
                let _pool = pool;
                if is_unwinding {
                    inject_panic();
                }
            };
            let calls = lab.record_failing(call, || assert!(panicked(end)));
            let each = |call| [0, 1, 2].map(|id| (call, id));
            assert_eq!(calls[0], (Call::Despawn, 0));
            assert_eq!(calls[1..], [each(Call::Reset), each(Call::Drop)].concat());
        }
    }
}

#[test]
fn every_spoilt_object_is_reset_before_it_is_dropped() {
    let actions: [Action; 6] = [
        |pool| _ = spawn(pool, 1),
        |pool| pool.release_all(),
        |pool| _ = pool.flush(),
        |pool| pool.for_each_parked(|probe| probe.configure(1)),
        |pool| pool.restore(&pool.snapshot()).unwrap(),
        |pool| pool.restore_with_hooks(&pool.snapshot()).unwrap(),
    ];
    for action in actions {
        for nth in 0.. {
            let (mut pool, lab) = busy_pool(fixed(6));
            let panicked = lab.panic_at(nth, |_| true, || action(&mut pool));
            drop(pool);
            assert_eq!((lab.objects(), lab.dropped_unreset()), (0, 0));
            if !panicked {
                break;
            }
        }
    }
}

#[test]
fn a_reset_that_panics_after_a_failed_set_up_is_caught() {
    let (mut pool, lab) = probes(fixed(1));
    let set_up = || assert!(panicked(|| pool.spawn_with(|_| inject_panic())));
    assert_eq!(lab.record_failing(Call::Reset, set_up), [(Call::Reset, 0)]);
    assert_usable(pool, &lab);
}

#[test]
fn a_spoilt_object_is_replaced_in_any_part_of_a_large_pool() {
    for slot in [0, 63, 64, 199] {
        let (mut pool, lab) = probes(fixed(200));
        let handles = fill(&mut pool, 200);
        lab.panic_in(Call::Reset, || pool.release(handles[slot]));
        let replacement = pool.spawn().unwrap();
        assert_eq!(pool[replacement].id, 200);
    }
}

#[test]
fn the_next_spawn_trim_or_reserve_drops_every_spoilt_object() {
    let next_calls: [Action; 4] = [
        |pool| _ = pool.spawn(),
        |pool| _ = pool.spawn_many(1, |_, _, _| {}),
        |pool| _ = pool.trim(),
        |pool| pool.reserve(0).unwrap(),
    ];
    for next_call in next_calls {
        let (mut pool, lab) = probes(fixed(8));
        let handles = fill(&mut pool, 8);
        lab.panic_in(Call::Reset, || pool.release(handles[1]));
        lab.panic_in(Call::Despawn, || pool.release(handles[6]));
        // This sound object is now first in line.
        pool.release(handles[3]);

        let mut calls = lab.record(|| next_call(&mut pool));
        calls.retain(|&(call, _)| call == Call::Drop);
        assert_eq!(calls, [(Call::Drop, 1), (Call::Drop, 6)]);
        assert_eq!(pool.built(), 10);
    }
}
