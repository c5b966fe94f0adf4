//! Structs and rules that come out of `macro_rules!`.

use pool_core::{Poolable, poolable};

use crate::reset;

#[test]
fn precedence_survives() {
    macro_rules! make {
        ($sum:expr, $negative:literal, $cast:expr, $closure:expr) => {
            #[derive(Debug, Default, PartialEq, Poolable)]
            struct Derived(
                #[reset($sum * 2)] i32,
                #[reset(vec![10 - $sum])] Vec<i32>,
                #[reset($negative.pow(2))] i32,
                #[reset(match -3 { $negative..=0 => 1, _ => 0 })] i32,
                #[reset($cast.pow(2))] i32,
                #[reset($closure(4))] i32,
                #[reset(stringify!($sum))] &'static str,
            );

            #[poolable]
            struct Attributed(#[reset = $sum * 2] i32, #[reset] [u8; $sum * 2]);
        };
    }
    make!(1 + 2, -3_i32, 3_u8 as i32, |n: i32| n + 1);
    assert_eq!(
        reset(Derived::default()),
        Derived(6, vec![7], 9, 1, 9, 5, "1 + 2")
    );
    assert_eq!(reset(Attributed(0, [1; 6])).0, 6);
}

#[test]
fn types_literals_and_paths() {
    macro_rules! make {
        ($name:ident, $list:ty, $view:ty, $object:ty, $number:literal, $text:literal, $any:expr, $hook:path) => {
            #[derive(Poolable)]
            #[poolable(on_spawn = $hook)]
            struct $name<'a, T>(
                #[reset] $list,
                #[reset(<$view>::default())] $view,
                #[reset] Option<&'a $object>,
                #[reset = $number] u8,
                #[reset = $text] String,
                #[reset($any)] String,
            );
        };
    }
    make!(
        Made,
        Vec<T>,
        &'a str,
        dyn Send + Sync,
        4,
        "literal",
        "expr",
        Self::begin
    );
    impl<T> Made<'_, T> {
        fn begin(&mut self) {
            self.3 += 1;
        }
    }
    let mut made = reset(Made(
        vec![1],
        "old",
        Some(&1),
        0,
        String::new(),
        String::new(),
    ));
    made.on_spawn();
    assert_eq!(
        (made.0.len(), made.0.capacity(), made.1, made.2.is_none()),
        (0, 1, "", true)
    );
    assert_eq!((made.3, &*made.4, &*made.5), (5, "literal", "expr"));
}

#[test]
fn whole_attributes_and_their_insides() {
    macro_rules! make {
        ($name:ident, $how:meta, $option:meta, $inside:meta, $word:ident, $closure:expr; $(#[$rule:meta] $ty:ty),*) => {
            #[$how]
            #[poolable($option)]
            #[derive(Debug, PartialEq)]
            struct $name(#[reset($inside)] u8, #[reset($word)] String, #[reset(with = $closure)] u8, $(#[$rule] $ty),*);
        };
    }
    make!(Derived, derive(Poolable), default, with = |n| *n = 1, clear, |n| *n = 2; #[reset = 3] i8, #[reset(-4)] i8, #[keep] u8);
    make!(Attributed, poolable, default, with = |n| *n = 1, clear, |n| *n = 2; #[reset = -3] i8, #[cfg_attr(test, reset = -4)] i8);
    assert_eq!(Derived::default(), Derived(1, String::new(), 2, 3, -4, 0));
    assert_eq!(
        Attributed::default(),
        Attributed(1, String::new(), 2, -3, -4)
    );
}

#[test]
fn a_type_macro_may_hide_a_parameter() {
    macro_rules! parameter {
        () => {
            T
        };
    }
    #[poolable]
    struct Hidden<T>(#[reset] parameter!());
    assert_eq!(reset(Hidden(1)).0, 0);
}
