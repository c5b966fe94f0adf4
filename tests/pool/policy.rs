//! A policy's defaults, and the policies that a pool refuses.

use pool_core::{Error, Growth, Overflow, Policy, Pool};

use crate::probes;
use crate::support::{Call, Lab, doubling, fixed};

const NEW: Policy = Policy::new();
const FIXED: Policy = NEW.growth(Growth::Fixed);

#[test]
fn defaults() {
    assert_eq!(Policy::default(), NEW);
    assert_eq!((NEW.get_prewarm(), NEW.get_max()), (16, 256));
    assert_eq!(NEW.get_growth(), Growth::Double);
    assert_eq!(NEW.get_overflow(), Overflow::Refuse);
    assert!(!NEW.is_ordered());
    assert_eq!(Policy::MAX_LIMIT, 2_147_483_648);
}

#[test]
fn setters_work_in_any_order_and_the_last_wins() {
    const POLICY: Policy = doubling(3, 9)
        .growth(Growth::Step(2))
        .overflow(Overflow::RecycleOldest);
    let backwards = NEW.max(1).overflow(Overflow::RecycleOldest);
    assert_eq!(backwards.growth(Growth::Step(2)).max(9).prewarm(3), POLICY);
    assert_eq!(POLICY.get_growth(), Growth::Step(2));
    assert_eq!(POLICY.get_overflow(), Overflow::RecycleOldest);
    assert_eq!(probes(POLICY).0.policy(), POLICY);
}

#[test]
fn recycling_implies_order() {
    assert!(NEW.ordered(true).is_ordered());
    assert!(!NEW.ordered(true).ordered(false).is_ordered());
    assert!(crate::recycling(NEW).ordered(false).is_ordered());
}

#[test]
fn sizes_default_to_each_other() {
    for (policy, prewarm, max) in [
        (NEW, 16, 256),
        (NEW.max(1), 1, 1),
        (NEW.max(15), 15, 15),
        (NEW.max(16), 16, 16),
        (NEW.max(17), 16, 17),
        (NEW.prewarm(0), 0, 256),
        (NEW.prewarm(256), 256, 256),
        (NEW.max(Policy::MAX_LIMIT), 16, 1 << 31),
        (FIXED, 16, 16),
        (FIXED.prewarm(3), 3, 3),
        (FIXED.prewarm(300), 300, 300),
        (FIXED.max(300), 300, 300),
        (FIXED.prewarm(5).max(5), 5, 5),
    ] {
        let (pool, lab) = probes(policy);
        assert_eq!((pool.capacity(), pool.max()), (prewarm, max), "{policy:?}");
        assert_eq!(lab.count(Call::Build), prewarm, "{policy:?}");
    }
}

#[track_caller]
fn assert_refused(policy: Policy, reason: &str) {
    let lab = Lab::default();
    for error in [
        Pool::from_fn("bad", policy, lab.factory()).unwrap_err(),
        Pool::<String>::new("bad", policy).unwrap_err(),
        Pool::from_template("bad", policy, String::new()).unwrap_err(),
    ] {
        assert!(matches!(error, Error::InvalidPolicy { .. }));
        let expected = format!("pool `bad` has a bad policy: {reason}");
        assert_eq!(error.to_string(), expected);
    }
    assert_eq!(lab.count(Call::Build), 0);
}

#[test]
fn a_max_of_zero_is_refused() {
    let reason = "`max` is 0, so the pool could never hand out an object; use at least 1";
    assert_refused(NEW.max(0), reason);
    assert_refused(doubling(4, 0), reason);
}

#[test]
fn a_size_above_the_limit_is_refused() {
    for size in [Policy::MAX_LIMIT + 1, usize::MAX] {
        let reason = format!(
            "({size}) is above the limit of 2147483648 objects; use at most `Policy::MAX_LIMIT`"
        );
        assert_refused(NEW.max(size), &format!("`max` {reason}"));
        assert_refused(fixed(size), &format!("`max` {reason}"));
        assert_refused(FIXED.prewarm(size), &format!("`prewarm` {reason}"));
    }
}

#[test]
fn a_prewarm_above_max_is_refused() {
    assert_refused(
        doubling(10, 9),
        "`prewarm` (10) is above `max` (9); lower `prewarm` or raise `max`",
    );
    assert_refused(
        NEW.prewarm(257),
        "`prewarm` (257) is above the default `max` (256); lower `prewarm` or raise `max`",
    );
}

#[test]
fn a_fixed_size_of_zero_is_refused() {
    for policy in [FIXED.prewarm(0), FIXED.max(0), FIXED.prewarm(0).max(0)] {
        assert_refused(
            policy,
            "a `Fixed` pool of size 0 could never hand out an object; \
             give it a `prewarm` or `max` of at least 1",
        );
    }
}

#[test]
fn two_fixed_sizes_are_refused() {
    for (prewarm, max) in [(3, 4), (4, 3), (0, 100), (usize::MAX, usize::MAX - 1)] {
        let reason = format!(
            "a `Fixed` pool has one size, but `prewarm` is {prewarm} and `max` is {max}; \
             give only one of them, or choose another `growth`"
        );
        assert_refused(fixed(max).prewarm(prewarm), &reason);
    }
}

#[test]
fn a_step_of_zero_is_refused() {
    assert_refused(
        NEW.growth(Growth::Step(0)),
        "`Step(0)` would never grow; use `Step(1)` or more, or `Fixed`",
    );
}
