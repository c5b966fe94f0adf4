//! `#[poolable]`, which lets `=` take any expression.

use std::collections::BTreeMap;

use glam::Vec3;
use pool_core::{Poolable, poolable};

use crate::reset;

#[test]
fn equals_takes_any_expression() {
    #[poolable]
    #[derive(Debug, Default, PartialEq)]
    struct Bullet(
        #[reset = -1] i8,
        #[reset = Some(2)] Option<u8>,
        #[reset = 3u8] u8,
        #[reset = Vec3::X * 2.0] Vec3,
        #[reset = "text"] String,
        #[keep] u8,
    );
    assert_eq!(
        reset(Bullet::default()),
        Bullet(-1, Some(2), 3, Vec3::new(2.0, 0.0, 0.0), "text".into(), 0)
    );
}

#[test]
fn a_word_after_equals_is_never_a_rule() {
    fn nested() -> u8 {
        5
    }
    #[poolable]
    struct Callback(#[reset = nested] fn() -> u8);
    assert_eq!(reset(Callback(|| 0)).0(), 5);
}

#[test]
fn rewrites_inside_cfg_attr() {
    #[derive(Default)]
    #[poolable]
    struct Conditional {
        #[cfg_attr(test, doc = "Two attributes.", reset = BTreeMap::<u8, u8>::from([(1, 2)]))]
        #[cfg_attr(not(test), keep)]
        map: BTreeMap<u8, u8>,
        #[cfg_attr(test, cfg_attr(test, reset = -2))]
        deep: i8,
        #[cfg(not(test))]
        #[reset = Missing::VALUE]
        absent: Missing,
    }
    let conditional = reset(Conditional::default());
    assert_eq!((conditional.map[&1], conditional.deep), (2, -2));
}

#[test]
fn takes_options_itself_and_below() {
    #[poolable(default)]
    #[poolable(on_spawn = Self::double)]
    struct Hooked(#[reset = -3] i8);
    impl Hooked {
        fn double(&mut self) {
            self.0 *= 2;
        }
    }
    let mut hooked = Hooked::default();
    hooked.on_spawn();
    assert_eq!(hooked.0, -6);
}

#[test]
fn the_derive_keeps_its_options_while_the_attribute_is_imported() {
    #[derive(Poolable)]
    #[poolable(default)]
    struct Derived(#[reset = 2] u8);
    assert_eq!(Derived::default().0, 2);
}
