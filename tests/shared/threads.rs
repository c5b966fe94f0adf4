//! `max` is exact, whichever threads hold and park the objects.

use std::sync::{Arc, Barrier, Once};
use std::thread;

use pool_core::{Growth, SharedPool};

use crate::support::{Call, Lab, doubling, fixed};
use crate::{CALLS, assert_reaches_max, elsewhere, hold, probes, whole_life};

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
fn what_idle_threads_parked_is_not_refused() {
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
