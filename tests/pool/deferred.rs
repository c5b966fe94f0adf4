//! Marking objects now, and releasing them at a flush.

use std::thread;

use pool_core::Pool;

use crate::support::{Call, Probe, doubling, fixed};
use crate::{Handle, by_age, fill, probes, recycling, spawn, values};

#[test]
fn only_the_first_mark_on_a_live_object_counts() {
    let (mut pool, _) = probes(fixed(2));
    let foreign = spawn(&mut probes(fixed(1)).0, 0);
    let handles = fill(&mut pool, 2);
    pool.release(handles[1]);
    spawn(&mut pool, 2);
    assert!(!pool.release_later(foreign) && !pool.release_later(handles[1]));
    assert!(pool.release_later(handles[0]));
    assert!(!pool.release_later(handles[0]));
    assert_eq!((pool.flush(), pool.flush()), (1, 0));
    assert_eq!(values(&pool), [2]);
}

#[test]
fn objects_marked_during_iteration_stay_live_until_the_flush() {
    let (mut pool, lab) = probes(fixed(5).ordered(true));
    fill(&mut pool, 5);
    for (handle, probe) in &pool {
        assert!(probe.value % 2 == 1 || pool.release_later(handle));
    }
    assert_eq!((pool.in_use(), lab.count(Call::Despawn)), (5, 0));
    assert_eq!(pool.flush(), 3);
    assert_eq!((values(&pool), by_age(&pool)), (vec![1, 3], vec![1, 3]));
}

#[test]
fn flush_with_sees_each_object_before_its_hook_in_slot_order() {
    let (mut pool, lab) = probes(fixed(4200));
    let handles = fill(&mut pool, 4200);
    let marked = [0, 63, 64, 4095, 4096, 4199];
    for id in marked.into_iter().rev() {
        pool.release_later(handles[id]);
    }
    let last_look = |handle, probe: &mut Probe| assert_eq!(handle, handles[probe.visit()]);
    let calls = lab.record(|| assert_eq!(pool.flush_with(last_look), 6));
    let expected = marked.map(|id| [(Call::Closure, id), (Call::Despawn, id), (Call::Reset, id)]);
    assert_eq!(calls, expected.concat());
}

#[test]
fn a_mark_never_outlives_its_life() {
    let endings: [fn(&mut Pool<Probe>, Handle); 6] = [
        |pool, handle| assert!(pool.release(handle)),
        |pool, _| pool.release_all(),
        |pool, _| pool.retain(|_, _| false),
        |pool, _| pool.par_retain(|_, _| false),
        |pool, _| assert_eq!(pool.flush(), 1),
        |pool, _| assert_eq!((pool.retain(|_, _| false), pool.trim()), ((), 1)),
    ];
    for policy in [doubling(0, 1), recycling(doubling(0, 1))] {
        for end in endings {
            let (mut pool, _) = probes(policy);
            let old = spawn(&mut pool, 1);
            pool.release_later(old);
            end(&mut pool, old);
            let new = spawn(&mut pool, 2);
            assert_eq!(pool.flush(), 0);
            assert!(pool.release_later(new));
        }
    }
}

#[test]
fn recycling_takes_the_mark_with_the_life() {
    let (mut pool, _) = probes(recycling(fixed(2)));
    for handle in fill(&mut pool, 2) {
        pool.release_later(handle);
    }
    spawn(&mut pool, 2);
    assert_eq!(pool.flush(), 1);
    assert_eq!(values(&pool), [2]);
}

#[test]
fn marks_survive_other_releases_growth_and_trim() {
    let (mut pool, _) = probes(doubling(0, 5000));
    let handles = fill(&mut pool, 3);
    assert!(handles.iter().all(|&handle| pool.release_later(handle)));
    pool.release(handles[0]);
    pool.reserve(4500).unwrap();
    pool.trim();
    assert_eq!(pool.flush(), 2);
}

#[test]
fn threads_that_mark_the_same_objects_score_once_each() {
    let (mut pool, _) = probes(fixed(1000));
    fill(&mut pool, 1000);
    let mark_all = || pool.handles().filter(|&h| pool.release_later(h)).count();
    let score: usize = thread::scope(|scope| {
        let threads = [(); 4].map(|()| scope.spawn(mark_all));
        threads.map(|thread| thread.join().unwrap()).iter().sum()
    });
    assert_eq!((score, pool.flush(), pool.in_use()), (1000, 1000, 0));
}

#[test]
fn a_release_takes_the_mark_whatever_came_between() {
    type Step = fn(&mut Pool<Probe>, &[Handle]);
    let between: [Step; 5] = [
        |pool, others| {
            others
                .iter()
                .for_each(|&other| assert!(pool.release(other)))
        },
        |pool, _| pool.retain(|_, probe| probe.value < 300),
        |pool, _| pool.par_retain(|_, probe| probe.value < 300),
        |pool, _| _ = pool.trim(),
        |pool, _| {
            let marked = pool.snapshot();
            pool.flush();
            pool.restore(&marked).unwrap();
        },
    ];
    for step in between {
        let (mut pool, _) = probes(doubling(0, 600));
        let handles = fill(&mut pool, 600);
        pool.release_later(handles[0]);
        step(&mut pool, &handles[1..]);
        assert!(pool.release(handles[0]));
        let next = spawn(&mut pool, 600);
        assert_eq!(next.slot(), 0);
        assert_eq!((pool.is_pending_release(next), pool.flush()), (false, 0));
    }
}
