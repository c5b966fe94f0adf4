//! `#[poolable(default)]`.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use pool_core::Poolable;

use crate::Bare;

#[derive(Debug, PartialEq)]
struct Full(u8);

impl Default for Full {
    fn default() -> Self {
        Self(9)
    }
}

impl Full {
    fn clear(&mut self) {
        self.0 = 0;
    }
}

#[test]
fn starts_from_each_default_and_applies_the_rules() {
    #[derive(Debug, Default, PartialEq, Poolable)]
    struct Part(#[reset = 4] u8);
    #[derive(Debug, PartialEq, Poolable)]
    #[poolable(default)]
    struct All(
        #[reset(Bare(1))] Bare,
        #[reset = "text"] String,
        #[reset] Full,
        #[keep] Full,
        #[reset(clear)] Full,
        #[reset(with = |full| full.0 += 1)] Full,
        #[reset(nested)] Part,
        #[reset(template)] u8,
    );
    assert_eq!(
        All::default(),
        All(
            Bare(1),
            "text".into(),
            Full(9),
            Full(9),
            Full(0),
            Full(10),
            Part(4),
            0
        )
    );
}

#[test]
fn runs_each_rule_once_in_order() {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    #[derive(Poolable)]
    #[poolable(default)]
    struct Tickets(
        #[reset(with = |n| *n = NEXT.fetch_add(1, Relaxed))] u32,
        #[reset(NEXT.fetch_add(1, Relaxed))] u32,
    );
    let tickets = Tickets::default();
    assert_eq!((tickets.0, tickets.1, NEXT.load(Relaxed)), (1, 2, 3));
}

#[test]
fn bounds_only_the_fields_that_start_from_their_default() {
    #[derive(Poolable)]
    #[poolable(default)]
    struct Generic<A, B> {
        #[reset(None)]
        value: Option<A>,
        #[reset]
        list: Vec<A>,
        #[keep]
        kept: B,
        #[keep]
        next: Option<Box<Self>>,
    }
    let generic = Generic::<Bare, Full>::default();
    assert_eq!((generic.kept, generic.next.is_none()), (Full(9), true));

    // The bound on `B` belongs to `Default` alone.
    let used = Generic {
        value: Some(1),
        list: vec![1],
        kept: Bare(2),
        next: None,
    };
    assert_eq!(crate::reset(used).value, None);
}

#[test]
fn works_on_a_unit_struct() {
    #[derive(Debug, PartialEq, Poolable)]
    #[poolable(default)]
    struct Marker;
    assert_eq!(Marker, Default::default());
}

#[test]
fn a_nested_type_keeps_its_template_fields() {
    #[derive(Poolable)]
    struct Health(#[reset(template)] u8, #[reset = 1] u8);
    impl Default for Health {
        fn default() -> Self {
            Self(100, 9)
        }
    }
    #[derive(Poolable)]
    #[poolable(default)]
    struct Body(#[reset(nested)] Box<Health>);
    #[derive(Poolable)]
    #[poolable(default)]
    struct Troll(#[reset(nested)] Health, #[reset(nested)] [Body; 1]);

    let mut trolls = pool_core::pool!(<Troll>);
    let troll = trolls.spawn().unwrap();
    for Troll(health, [Body(inner)]) in [&Troll::default(), &trolls[troll]] {
        assert_eq!([health.0, health.1, inner.0, inner.1], [100, 1, 100, 1]);
    }
}
