//! `max` is exact, whichever threads hold and park the objects.

use std::cell::RefCell;
use std::sync::{Arc, Barrier, Once};
use std::thread;

use heap_meter::{Refuse, measure, refusing};
use pool_core::{Growth, OwnedPooled, Policy, Pooled, SharedPool};

use crate::elsewhere;
use crate::guard_pools::{CALLS, assert_reaches_max, hold, probes, whole_life};
use crate::support::{Call, Lab, Probe, doubling, fixed};

#[test]
fn what_a_finished_thread_parked_is_used_before_any_growth() {
    for count in [1, 31, 32, 80] {
        let (pool, lab) = probes(doubling(count, 100));
        // So that the next thread cannot simply inherit the finished one's place.
        hold(&pool, 1);
        elsewhere(|| drop(hold(&pool, count)));
        assert_eq!(pool.free(), count);
        hold(&pool, count);
        assert_eq!(lab.count(Call::Build), count);
    }
}

#[test]
fn what_quiet_threads_parked_is_not_refused() {
    // The larger crowd has more threads than the pool has places of their own for.
    for (threads, each) in [(1, 40), (3, 5), (150, 2)] {
        let (pool, lab) = probes(fixed(threads * each));
        let [holding, parked, checked] = [0, 1, 1].map(|main| Barrier::new(threads + main));
        let (free, taken) = thread::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|| {
                    let guards = Vec::from_iter((0..each).map(|_| pool.acquire()));
                    holding.wait();
                    drop(guards);
                    parked.wait();
                    checked.wait();
                });
            }
            parked.wait();
            let free = pool.free();
            let taken = Vec::from_iter((0..free).flat_map(|_| pool.acquire())).len();
            checked.wait();
            (free, taken)
        });
        assert_eq!(
            (free, taken, pool.stats().refused),
            (pool.max(), pool.max(), 0)
        );
        assert_reaches_max(&pool, &lab);
        drop(pool);
        assert_eq!(lab.objects(), 0);
    }
}

#[test]
fn pools_on_one_thread_keep_their_objects_apart() {
    let pools =
        [1, 2].map(|n| SharedPool::from_fn("lines", fixed(1), move || Vec::<u8>::with_capacity(n)));
    for _round in 0..2 {
        for (pool, n) in pools.iter().zip([1, 2]) {
            assert_eq!(pool.as_ref().unwrap().acquire().unwrap().capacity(), n);
        }
    }
}

#[test]
fn guards_may_be_dropped_on_another_thread() {
    let (pool, lab) = probes(fixed(40));
    let guards = hold(&pool, 40);
    elsewhere(|| drop(guards));
    assert_eq!(lab.count(Call::Despawn), 40);
    assert_reaches_max(&pool, &lab);
}

#[test]
fn a_thread_locals_destructor_may_drop_guards_and_acquire() {
    struct Farewell(Arc<SharedPool<Probe>>, Vec<OwnedPooled<Probe>>);

    impl Drop for Farewell {
        fn drop(&mut self) {
            self.1.clear();
            hold(&self.0, 2);
        }
    }

    thread_local!(static FAREWELL: RefCell<Option<Farewell>> = const { RefCell::new(None) });

    // Destructors run by order of first use, so this one runs after the pool's own, or before it.
    for first_used_before_the_pool in [true, false] {
        let (pool, lab) = probes(fixed(2));
        let pool = Arc::new(pool);
        elsewhere(|| {
            if first_used_before_the_pool {
                FAREWELL.take();
            }
            hold(&pool, 2);
            let guards = vec![pool.acquire_owned().unwrap()];
            FAREWELL.set(Some(Farewell(Arc::clone(&pool), guards)));
        });
        assert_eq!((lab.count(Call::Despawn), lab.count(Call::Build)), (5, 2));
        assert_reaches_max(&pool, &lab);
    }
}

#[test]
fn trim_reaches_what_other_threads_parked() {
    let (pool, lab) = probes(doubling(0, 40));
    elsewhere(|| drop(hold(&pool, 40)));
    assert_eq!((pool.trim(), lab.objects()), (40, 0));
}

#[test]
fn hundreds_of_short_lived_threads_leave_nothing_behind() {
    let (pool, lab) = probes(doubling(2, 100));
    let visit = || elsewhere(|| measure(|| drop(hold(&pool, 2))).1.bytes);
    assert_eq!((0..400).map(|_| visit()).sum::<isize>(), 0);
    assert_eq!((lab.count(Call::Build), pool.free()), (2, 2));
    assert_reaches_max(&pool, &lab);
}

#[test]
fn a_new_thread_needs_no_memory_to_use_a_warm_pool() {
    let (pool, _) = probes(fixed(1));
    assert!(elsewhere(|| refusing(Refuse::From(0), || pool
        .acquire()
        .is_ok())));
}

#[test]
fn max_idle_leaves_each_thread_a_cache_of_its_own_and_no_more() {
    const THREADS: usize = 4;
    for max_idle in [0, 3, 40] {
        let (pool, lab) = probes(Policy::new().max(1000).max_idle(max_idle));
        let all_hold = Barrier::new(THREADS);
        thread::scope(|scope| {
            for _ in 0..THREADS {
                scope.spawn(|| drop((hold(&pool, 200), all_hold.wait())));
            }
        });
        let most = max_idle + THREADS * max_idle.min(31);
        assert!((max_idle..=most).contains(&lab.objects()), "{pool:?}");
        assert_eq!(pool.capacity(), lab.objects());
    }
}

#[test]
fn after_a_refusal_what_any_thread_parks_is_found() {
    let (pool, lab) = probes(fixed(2));
    hold(&pool, 2);
    for _round in 0..3 {
        let mut guards = hold(&pool, 2);
        assert!(pool.acquire().is_err() && elsewhere(|| pool.acquire().is_err()));
        elsewhere(|| drop(guards.pop()));
        drop(guards);
        elsewhere(|| drop(hold(&pool, 2)));
        // Long enough for the pool to leave the overload behind.
        (0..100).for_each(|_| drop(hold(&pool, 2)));
    }
    assert_reaches_max(&pool, &lab);
}

/// Runs `meanwhile` while `work`, on another thread, is stopped inside its first `call`.
fn while_inside<R>(
    lab: &Lab,
    call: Call,
    work: impl FnOnce() + Send,
    meanwhile: impl FnOnce() -> R,
) -> R {
    let (main, gate) = (thread::current().id(), Arc::new(Barrier::new(2)));
    let (their_gate, once) = (Arc::clone(&gate), Once::new());
    let stop = move |made, _| {
        if made == call && thread::current().id() != main {
            once.call_once(|| _ = (their_gate.wait(), their_gate.wait()));
        }
    };
    lab.listen(stop, || {
        thread::scope(|scope| {
            scope.spawn(work);
            gate.wait();
            let result = meanwhile();
            gate.wait();
            result
        })
    })
}

#[test]
fn an_object_is_out_of_reach_until_its_reset_has_finished() {
    for call in [Call::Despawn, Call::Reset] {
        let (pool, lab) = probes(fixed(1));
        let guard = pool.acquire();
        assert!(while_inside(
            &lab,
            call,
            || drop(guard),
            || pool.acquire().is_err()
        ));
        assert_reaches_max(&pool, &lab);
    }
}

#[test]
fn a_place_is_taken_while_its_object_is_built_or_dropped() {
    for call in [Call::Build, Call::Drop] {
        let (pool, lab) = probes(doubling(0, 1));
        assert!(while_inside(
            &lab,
            call,
            || whole_life(&pool),
            || pool.acquire().is_err()
        ));
        assert_reaches_max(&pool, &lab);
    }
}

#[test]
fn a_place_is_taken_while_discard_or_max_idle_drops_its_object() {
    let endings: [fn(Pooled<'_, Probe>); 2] = [|guard| Pooled::discard(guard), |guard| drop(guard)];
    for end in endings {
        let (pool, lab) = probes(doubling(0, 1).max_idle(0));
        let guard = pool.acquire().unwrap();
        let is_refused = || pool.acquire().is_err();
        assert!(while_inside(&lab, Call::Drop, || end(guard), is_refused));
        assert_reaches_max(&pool, &lab);
    }
}

#[test]
fn a_thread_stuck_in_user_code_takes_one_place_and_blocks_nobody() {
    for call in CALLS {
        for policy in [doubling(0, 8), doubling(0, 8).growth(Growth::Step(8))] {
            let (pool, lab) = probes(policy);
            let take_the_rest = || Vec::from_iter((0..8).flat_map(|_| pool.acquire())).len();
            let taken = while_inside(&lab, call, || whole_life(&pool), take_the_rest);
            assert_eq!(taken, 7, "{call:?}");
            assert_reaches_max(&pool, &lab);
        }
    }
}
