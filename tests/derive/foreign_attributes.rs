//! Attributes that are not ours, beside ours.

use pool_core::{Poolable, poolable};
use serde::Serialize;

use crate::reset;

#[test]
fn cfg_and_cfg_attr() {
    #[derive(Poolable)]
    #[cfg_attr(test, poolable(default))]
    struct Conditional(
        #[cfg(not(test))] Missing,
        #[cfg(test)]
        #[reset = 1]
        u8,
        #[cfg_attr(test, reset = 2)]
        #[cfg_attr(not(test), keep)]
        u8,
    );
    let conditional = Conditional::default();
    assert_eq!((conditional.0, conditional.1), (1, 2));
}

#[test]
fn another_derives_attributes() {
    #[derive(Serialize, Poolable)]
    #[serde(rename_all = "camelCase")]
    struct Derived {
        #[serde(rename = "hp")]
        #[reset = 5]
        health: u8,
        #[reset]
        #[serde(skip)]
        cache: String,
    }
    #[poolable]
    #[derive(Serialize)]
    #[serde(transparent)]
    struct Attributed {
        #[serde(rename = "hp")]
        #[reset = -5]
        health: i8,
    }
    let derived = reset(Derived {
        health: 0,
        cache: "old".into(),
    });
    assert_eq!(
        (
            derived.health,
            &*derived.cache,
            reset(Attributed { health: 0 }).health
        ),
        (5, "", -5)
    );
}

mod old {
    #![forbid(deprecated)]

    #[derive(pool_core::Poolable)]
    #[poolable(default)]
    pub struct Fields {
        #[deprecated]
        #[reset = 1]
        pub value: u8,
        #[deprecated]
        #[reset]
        pub plain: u8,
        #[deprecated]
        #[reset(template)]
        pub copied: u8,
        #[deprecated]
        #[reset(clear, max_capacity = 1)]
        pub cleared: String,
        #[deprecated]
        #[reset(nested)]
        pub nested: String,
        #[deprecated]
        #[reset(with = |n| *n = 1)]
        pub custom: u8,
    }

    #[deprecated]
    #[derive(pool_core::Poolable)]
    #[poolable(default)]
    pub struct Whole(#[reset = 2] pub u8);

    #[deprecated]
    #[derive(pool_core::Poolable)]
    #[poolable(clone)]
    pub struct Required {
        #[deprecated]
        #[reset(required, by_ref)]
        pub name: String,
    }

    #[derive(pool_core::Poolable)]
    #[poolable(default, clone)]
    pub enum Variants {
        #[deprecated]
        #[reset]
        Start(#[reset(template)] u8),
    }
}

#[test]
#[expect(deprecated)]
fn deprecated_fields_and_structs_do_not_warn() {
    assert_eq!(
        (old::Fields::default().value, old::Whole::default().0),
        (1, 2)
    );
    assert!(matches!(old::Variants::default(), old::Variants::Start(0)));
    assert_eq!(reset(old::Required { name: "old".into() }).name, "");
}

#[test]
fn the_users_allow_covers_their_rules() {
    #[deprecated]
    const OLD: u8 = 3;
    #[derive(Poolable)]
    #[poolable(default)]
    struct OnField(
        #[allow(deprecated)]
        #[reset(OLD)]
        u8,
    );
    #[derive(Poolable)]
    #[allow(deprecated)]
    struct OnStruct(#[reset(OLD)] u8);
    assert_eq!((OnField::default().0, reset(OnStruct(0)).0), (3, 3));
}

#[test]
fn the_users_expect_covers_every_copy_of_their_type() {
    #[deprecated]
    #[derive(Clone, Default)]
    struct Old<T>(T);
    #[allow(deprecated)]
    impl<T> Poolable for Old<T> {
        fn reset(&mut self) {}
    }

    #[derive(Poolable)]
    #[poolable(default, clone)]
    struct OnFields<T> {
        #[expect(deprecated, reason = "still in saved games")]
        #[reset]
        plain: Old<u8>,
        #[expect(deprecated)]
        #[reset(nested)]
        nested: Old<u8>,
        #[expect(deprecated)]
        #[reset(required)]
        required: Old<u8>,
        #[reset]
        value: T,
    }
    #[derive(Poolable)]
    #[poolable(default)]
    struct InABound<T>(
        #[expect(deprecated)]
        #[reset]
        Old<T>,
    );
    #[derive(Poolable)]
    #[expect(deprecated)]
    struct OnStruct(#[reset] Old<u8>);
    #[derive(Poolable)]
    #[poolable(default, clone)]
    enum OnVariant {
        #[expect(deprecated)]
        #[reset]
        Start(#[reset(nested)] Old<u8>),
    }

    reset((
        OnStruct(Default::default()),
        OnVariant::default(),
        InABound::<u8>::default(),
    ));
    assert_eq!(reset(OnFields::<u8>::default()).value, 0);
}
