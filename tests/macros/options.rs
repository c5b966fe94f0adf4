//! The ways to spell a policy.

use pool_core::{Growth, Overflow, Policy, Pool, pool};

use crate::Enemy;

macro_rules! policy {
    ($($options:tt)*) => { pool!(<Enemy> { $($options)* }).policy() };
}

#[test]
fn every_option_reaches_the_policy() {
    assert_eq!(
        policy!(ordered: true, overflow: RecycleOldest, max: 9, growth: Step(3), prewarm: 1,),
        Policy::new()
            .prewarm(1)
            .growth(Growth::Step(3))
            .max(9)
            .overflow(Overflow::RecycleOldest)
            .ordered(true),
    );
}

#[test]
fn so_do_the_options_of_one_kind_of_pool() {
    const ID: u16 = 7;
    pool! { static IDLE<Enemy> { max_idle: 4, max_idle_bytes: 1 << 20 } }

    assert_eq!(policy!(stable_id: ID), Policy::new().stable_id(7));
    assert_eq!(
        IDLE.policy(),
        Policy::new().max_idle(4).max_idle_bytes(1 << 20)
    );
    assert_eq!(IDLE.policy().get_max_idle_bytes(), Some(1 << 20));
    assert_eq!(Policy::new().get_max_idle_bytes(), None);
}

#[test]
fn a_static_or_thread_local_with_no_max_has_no_cap() {
    pool! {
        static SHARED<String> { prewarm: 300 }
        thread_local LOCAL<String>;
    }

    let guards = (0..2000).map(|_| (SHARED.acquire().unwrap(), LOCAL.acquire().unwrap()));
    let _guards = Vec::from_iter(guards);
    assert_eq!([SHARED.in_use(), LOCAL.with(|it| it.in_use())], [2000; 2]);
}

#[test]
fn a_pool_refuses_max_idle_at_run_time_too() {
    let error = Pool::<Enemy>::new("enemies", Policy::new().max_idle(4)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "pool `enemies` has a bad policy: a `Pool` cannot use `max_idle`, because its objects \
         share one allocation; remove `max_idle` and call `trim`, or use a `LocalPool` or \
         `SharedPool`",
    );
}

#[test]
fn a_variant_may_be_bare_qualified_or_computed() {
    const GROWTH: Growth = Growth::Linear;
    const fn pick() -> Growth {
        GROWTH
    }
    let spellings = [
        policy!(growth: Linear),
        policy!(growth: Growth::Linear),
        policy!(growth: pool_core::Growth::Linear),
        policy!(growth: GROWTH),
        policy!(growth: pick()),
        policy!(growth: if cfg!(test) { Growth::Linear } else { Growth::Fixed }),
    ];
    assert_eq!(spellings, [Policy::new().growth(Growth::Linear); 6]);
}

const WAVE: usize = 5;

#[test]
fn sizes_are_constant_expressions() {
    assert_eq!(
        policy!(max: self::WAVE * 2, growth: Growth::Step(WAVE)),
        Policy::new().max(10).growth(Growth::Step(5))
    );
}

mod imported {
    use pool_core::{Growth, Overflow, pool};

    pool! { pub Only<String> { growth: Growth::Fixed, max: 2, overflow: Overflow::Refuse } }
}

#[test]
fn an_import_that_only_the_macro_uses_does_not_warn() {
    assert_eq!(imported::Only::POLICY.get_growth(), Growth::Fixed);
}

mod own_enum {
    pub enum Growth {
        Double,
    }

    pub fn policy() -> pool_core::Policy {
        pool_core::pool!(<String> { growth: Growth::Double }).policy()
    }
}

#[test]
fn an_enum_of_the_same_name_is_not_mistaken_for_ours() {
    let own_enum::Growth::Double = own_enum::Growth::Double;
    assert_eq!(own_enum::policy().get_growth(), Growth::Double);
}
