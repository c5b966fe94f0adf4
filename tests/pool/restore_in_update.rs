//! What `for_each_handle` visits when its update restores a snapshot.

use pool_core::{Policy, Pool};

use crate::support::{Probe, fixed, inject_panic, panicked};
use crate::{fill, probes, spawn};

const NEW: usize = 99;
const POLICIES: [Policy; 2] = [fixed(64), fixed(64).stable_id(1)];

/// The values that a walk visits. Its first update calls `go_back`, and each one spawns.
fn visits(pool: &mut Pool<Probe>, go_back: impl FnOnce(&mut Pool<Probe>)) -> Vec<usize> {
    let (mut visited, mut go_back) = (Vec::new(), Some(go_back));
    pool.for_each_handle(|pool, handle| {
        visited.push(pool[handle].value);
        if let Some(go_back) = go_back.take() {
            go_back(pool);
        }
        spawn(pool, NEW);
    });
    visited
}

/// Uses up stamps, which a restore to a stable pool will issue again.
fn pass_time(pool: &mut Pool<Probe>) {
    for _ in 0..20 {
        let passing = spawn(pool, 0);
        pool.release(passing);
    }
}

#[test]
fn it_visits_the_lives_that_come_back_and_no_new_one() {
    for policy in POLICIES {
        let (mut pool, _) = probes(policy);
        let handles = fill(&mut pool, 3);
        let checkpoint = pool.snapshot();
        pool.release(handles[2]);
        pass_time(&mut pool);
        let go_back = |pool: &mut Pool<_>| pool.restore(&checkpoint).unwrap();
        assert_eq!(visits(&mut pool, go_back), [0, 1, 2]);
        // The next walk takes the new lives for old ones.
        assert_eq!(visits(&mut pool, |_| {}), [0, 1, 2, NEW, NEW, NEW]);
    }
}

#[test]
fn a_new_life_stays_new_when_it_is_saved_and_restored() {
    for policy in POLICIES {
        let (mut pool, _) = probes(policy);
        fill(&mut pool, 2);
        let checkpoint = pool.snapshot();
        pass_time(&mut pool);
        let go_back = |pool: &mut Pool<_>| {
            pool.restore(&checkpoint).unwrap();
            spawn(pool, NEW);
            pool.restore(&pool.snapshot()).unwrap();
        };
        assert_eq!(visits(&mut pool, go_back), [0, 1]);
    }
}

#[test]
fn a_look_back_without_a_spawn_skips_nothing() {
    for policy in POLICIES {
        let (mut pool, _) = probes(policy);
        let past = pool.snapshot();
        fill(&mut pool, 3);
        let look_back = |pool: &mut Pool<_>| {
            let now = pool.snapshot();
            pool.restore(&past).unwrap();
            pool.restore(&now).unwrap();
        };
        assert_eq!(visits(&mut pool, look_back), [0, 1, 2]);
    }
}

#[test]
fn a_restore_in_or_before_an_inner_walk_holds_for_the_outer_one() {
    for (inside, panics) in [(true, true), (true, false), (false, true), (false, false)] {
        let (mut pool, _) = probes(POLICIES[1]);
        fill(&mut pool, 2);
        let checkpoint = pool.snapshot();
        pass_time(&mut pool);
        let go_back = |pool: &mut Pool<_>| {
            if !inside {
                pool.restore(&checkpoint).unwrap();
                spawn(pool, NEW);
            }
            let update = |pool: &mut Pool<_>, _| {
                if inside {
                    pool.restore(&checkpoint).unwrap();
                }
                if panics {
                    inject_panic();
                }
            };
            assert_eq!(panicked(|| pool.for_each_handle(update)), panics);
        };
        assert_eq!(visits(&mut pool, go_back), [0, 1]);
    }
}

#[test]
fn nothing_is_visited_in_a_pool_that_takes_its_place() {
    let (mut pool, _) = probes(POLICIES[1]);
    fill(&mut pool, 2);
    pass_time(&mut pool);
    assert_eq!(visits(&mut pool, |pool| *pool = probes(POLICIES[1]).0), [0]);
}
