//! Creating a pool, and an object's life in it.

use std::sync::atomic::{AtomicU32, Ordering};

use pool_core::{Error, Overflow, Policy};

use super::{assert_reaches_max, hold, last_calls, probes};
use crate::support::{Call, Enemy, doubling, fixed};
use crate::{Guard, GuardPool, KIND, OwnedGuard, Pointer};

#[test]
fn a_life_runs_its_steps_in_order() {
    let (pool, lab) = probes(doubling(0, 1));
    let pool = Pointer::new(pool);
    let calls = lab.record(move || {
        assert_eq!(
            pool.acquire_with(|probe| probe.configure(7)).unwrap().value,
            7
        );
        assert_eq!(pool.acquire().unwrap().value, 0);
        assert_eq!(
            pool.acquire_owned_with(|probe| probe.configure(8))
                .unwrap()
                .value,
            8
        );
        assert_eq!(pool.acquire_owned().unwrap().value, 0);
    });
    let life = [(Call::Spawn, 0), (Call::Despawn, 0), (Call::Reset, 0)];
    let two_lives = [&[(Call::Closure, 0)][..], &life, &life].concat();
    let birth = [(Call::Build, 0), (Call::Reset, 0)];
    assert_eq!(
        calls,
        [&birth[..], &two_lives, &two_lives, &[(Call::Drop, 0)]].concat()
    );
}

#[test]
fn bad_policies_are_refused() {
    for (policy, reason) in [
        (
            Policy::new().overflow(Overflow::RecycleOldest),
            "a `GuardPool` cannot use `RecycleOldest`, because a guard's object cannot be \
             taken back; use `Refuse`, or a `Pool`",
        ),
        (
            Policy::new().ordered(true),
            "a `GuardPool` cannot be `ordered`, because it does not track its live objects; \
             remove `ordered`, or use a `Pool`",
        ),
        (
            Policy::new().stable_id(1),
            "a `GuardPool` cannot have a `stable_id`, because it has no handles or snapshots; \
             remove `stable_id`, or use a `Pool`",
        ),
        (
            Policy::new().prewarm(5).max_idle(4),
            "`prewarm` (5) is above `max_idle` (4); lower `prewarm` or raise `max_idle`",
        ),
        (
            fixed(4).max_idle(4),
            "a `Fixed` pool keeps all its objects, so it cannot use `max_idle`; \
             remove `max_idle`, or choose another `growth`",
        ),
        (
            doubling(10, 9),
            "`prewarm` (10) is above `max` (9); lower `prewarm` or raise `max`",
        ),
    ] {
        let reason = reason.replace("GuardPool", KIND);
        for result in [
            GuardPool::new("bad", policy),
            GuardPool::from_template("bad", policy, String::new()),
            GuardPool::from_fn("bad", policy, || unreachable!()),
        ] {
            let error = result.unwrap_err();
            assert!(matches!(error, Error::InvalidPolicy { .. }));
            assert_eq!(
                error.to_string(),
                format!("pool `bad` has a bad policy: {reason}")
            );
        }
    }
}

/// Checks a pool of one prewarmed enemy through a first life, a second one, and a growth.
#[track_caller]
fn assert_hands_out(pool: Result<GuardPool<Enemy>, Error>, first: Enemy, grown: Enemy) {
    let pool = pool.unwrap();
    assert_eq!((pool.capacity(), pool.free()), (1, 1));
    let mut enemy = pool.acquire().unwrap();
    assert_eq!(*enemy, first);
    *enemy = Enemy::new(1, 77);
    drop(enemy);
    let both = hold(&pool, 2);
    assert_eq!(
        [&*both[0], &*both[1]],
        [&Enemy::new(first.health, 77), &grown]
    );
}

#[test]
fn from_template_clones_and_resets_from_a_template_that_never_changes() {
    let ogre = Enemy::new(90, 5);
    let pool = GuardPool::from_template("ogres", doubling(1, 2), ogre.clone());
    assert_hands_out(pool, ogre.clone(), ogre);
}

#[test]
fn new_uses_the_default_as_template() {
    let pool = GuardPool::new("enemies", doubling(1, 2));
    assert_hands_out(pool, Enemy::default(), Enemy::default());
}

#[test]
fn from_fn_builds_one_extra_object_as_template() {
    let built = AtomicU32::new(0);
    let pool = GuardPool::from_fn("enemies", doubling(1, 2), move || {
        let number = built.fetch_add(1, Ordering::Relaxed);
        Enemy::new(50 + number, number)
    });
    assert_hands_out(pool, Enemy::new(50, 1), Enemy::new(50, 2));
}

#[test]
fn detach_runs_no_user_code_and_the_place_is_refilled_even_if_fixed() {
    let (pool, lab) = probes(fixed(2));
    let pool = Pointer::new(pool);
    let borrowed = pool.acquire_with(|probe| probe.configure(7)).unwrap();
    let owned = pool.acquire_owned_with(|probe| probe.configure(8)).unwrap();

    let mut detached = Vec::new();
    let detach = || detached.extend([Guard::detach(borrowed), OwnedGuard::detach(owned)]);
    assert_eq!(lab.record(detach), []);
    assert!(detached.into_iter().map(|probe| probe.visit()).eq([7, 8]));
    assert_eq!(
        (pool.free(), pool.capacity(), Pointer::strong_count(&pool)),
        (2, 2, 1)
    );
    assert_reaches_max(&pool, &lab);
    assert_eq!(pool.stats().growths, 0);
}

#[test]
fn discard_ends_the_life_and_drops_and_the_place_is_refilled_on_demand() {
    let (pool, lab) = probes(fixed(2));
    let pool = Pointer::new(pool);
    let (borrowed, owned) = (pool.acquire().unwrap(), pool.acquire_owned().unwrap());
    let expected = [borrowed.id, owned.id].map(last_calls);

    let calls = lab.record(|| (Guard::discard(borrowed), OwnedGuard::discard(owned)));
    assert_eq!(calls, expected.concat());
    assert_eq!(
        (pool.free(), pool.built(), Pointer::strong_count(&pool)),
        (2, 2, 1)
    );
    assert_reaches_max(&pool, &lab);
    assert_eq!((pool.built(), pool.stats().growths), (4, 0));
}

#[test]
fn built_does_not_count_the_template() {
    let pool = GuardPool::<Enemy>::new("enemies", fixed(3)).unwrap();
    assert_eq!(pool.built(), 3);
}

#[test]
fn an_owned_guard_keeps_its_pool_alive() {
    let (pool, lab) = probes(fixed(2));
    let guard = Pointer::new(pool).acquire_owned().unwrap();
    assert_eq!(lab.objects(), 2);
    let calls = lab.record(|| drop(guard)).into_iter().map(|(call, _)| call);
    assert!(calls.eq([Call::Despawn, Call::Reset, Call::Drop, Call::Drop]));
}
