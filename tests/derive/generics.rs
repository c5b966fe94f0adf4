//! Generic structs, with no bound that a rule does not need.

use std::borrow::Cow;
use std::collections::HashMap;
use std::marker::PhantomData;

use pool_core::Poolable;

use crate::{Bare, reset};

#[test]
fn every_kind_of_parameter_with_defaults_and_where() {
    #[derive(Poolable)]
    struct Mixed<'a, 'b: 'a, T: Copy = u8, const N: usize = 2>
    where
        T: From<u8>,
    {
        #[reset]
        first: &'a str,
        #[reset]
        second: &'b str,
        #[reset([T::from(1); N])]
        cells: [T; N],
        #[reset]
        sized: [u8; N],
    }
    let mixed: Mixed = reset(Mixed {
        first: "a",
        second: "b",
        cells: [0; 2],
        sized: [3; 2],
    });
    assert_eq!(
        (mixed.first, mixed.second, mixed.cells, mixed.sized),
        ("", "", [1; 2], [0; 2])
    );
}

#[test]
fn no_rule_bounds_a_parameter_that_it_does_not_need() {
    #[derive(Poolable)]
    struct Free<T> {
        #[keep]
        kept: T,
        #[reset(None)]
        value: Option<T>,
        #[reset]
        option: Option<T>,
        #[reset]
        marker: PhantomData<T>,
        #[reset(clear, max_capacity = 4)]
        capped: Vec<T>,
        #[reset(nested)]
        nested: Vec<T>,
        #[reset(with = |_| ())]
        custom: T,
        #[reset(template)]
        shared: Option<std::rc::Rc<T>>,
    }
    let free = reset(Free {
        kept: Bare(1),
        value: Some(Bare(2)),
        option: Some(Bare(3)),
        marker: PhantomData,
        capped: vec![Bare(4)],
        nested: vec![Bare(5)],
        custom: Bare(6),
        shared: None,
    });
    assert_eq!((free.kept, free.value, free.option), (Bare(1), None, None));
}

#[test]
fn clear_needs_no_default_hasher() {
    struct Seeded;
    impl std::hash::BuildHasher for Seeded {
        type Hasher = std::hash::DefaultHasher;
        fn build_hasher(&self) -> Self::Hasher {
            Self::Hasher::new()
        }
    }
    #[derive(Poolable)]
    struct Index<S>(#[reset(clear)] HashMap<u8, u8, S>);
    let mut index = Index(HashMap::with_hasher(Seeded));
    index.0.insert(1, 1);
    assert!(reset(index).0.is_empty());
}

#[test]
fn a_bare_parameter_gets_the_bound_of_its_rule() {
    #[derive(Debug, PartialEq, Poolable)]
    struct Bounded<A, B, C>(#[reset] A, #[reset(template)] B, #[reset(nested)] C);
    assert_eq!(
        reset(Bounded(1, 2.0, String::from("old"))),
        Bounded(0, 0.0, String::new())
    );
}

#[test]
fn an_associated_type_is_bounded_and_its_owner_is_not() {
    trait Kind {
        type State;
    }
    impl Kind for Bare {
        type State = u8;
    }
    #[derive(Poolable)]
    struct Machine<K: Kind>(#[reset] K::State, #[reset(template)] <K as Kind>::State);
    let machine = reset(Machine::<Bare>(1, 2));
    assert_eq!((machine.0, machine.1), (0, 0));
}

#[test]
fn types_that_differ_only_in_lifetimes() {
    #[derive(Poolable)]
    #[poolable(default)]
    struct Views<'a, 'b, T: Clone + 'static>(
        #[reset] &'a [T],
        #[reset] &'b [T],
        #[keep] &'static [T],
        #[reset(template)] Cow<'a, [T]>,
        #[reset(template)] Cow<'b, [T]>,
    );
    let local = [1];
    let views = reset(Views(
        &local,
        &local,
        &[2],
        Cow::Borrowed(&local),
        Views::default().4,
    ));
    assert_eq!(
        [views.0, views.1, views.2, &views.3],
        [&[][..], &[], &[2], &[]]
    );
}

#[test]
fn an_unsized_tail() {
    #[derive(Poolable)]
    struct Tail<T: ?Sized>(#[reset] u8, #[keep] T);
    #[derive(Poolable)]
    struct Nested<T: ?Sized>(#[reset(nested)] T);
    #[derive(Poolable)]
    struct Zeroed<T: ?Sized + AsMut<[u8]>>(#[reset(with = |tail| tail.as_mut().fill(0))] T);

    let nested: &mut Nested<Tail<[u8]>> = &mut Nested(Tail(1, [2, 3]));
    nested.reset();
    assert_eq!((nested.0.0, &nested.0.1), (0, &[2, 3][..]));
    let zeroed: Box<Zeroed<[u8]>> = Box::new(Zeroed([1, 2]));
    assert_eq!(reset(zeroed).0, [0, 0]);
}

#[test]
fn recursive_types() {
    /// Forwards to its value, so that `Node` is `Poolable` only if `Node` is.
    #[derive(Clone)]
    struct Link<T>(Option<Box<T>>);
    impl<T: Poolable> Poolable for Link<T> {
        const USES_TEMPLATE: bool = T::USES_TEMPLATE;
        fn reset(&mut self) {
            self.0.iter_mut().for_each(Poolable::reset);
        }
    }
    #[derive(Clone, Poolable)]
    struct Node<T> {
        #[reset]
        value: T,
        #[reset]
        children: Vec<Node<T>>,
        #[reset(template)]
        spare: Option<Box<Self>>,
        #[reset(nested)]
        left: Link<Node<T>>,
        #[reset(nested)]
        right: Link<Self>,
    }
    #[derive(Poolable)]
    struct Chain(#[reset] u8, #[reset(nested)] Link<Chain>);

    let leaf = Node {
        value: 1,
        children: vec![],
        spare: None,
        left: Link(None),
        right: Link(None),
    };
    let root = reset(Node {
        children: vec![leaf.clone()],
        left: Link(Some(Box::new(leaf.clone()))),
        ..leaf
    });
    assert_eq!(
        (root.value, root.children.len(), root.left.0.unwrap().value),
        (0, 0, 0)
    );
    assert_eq!(reset(Chain(1, Link(None))).0, 0);
}

#[test]
fn a_namesake_in_another_module_is_not_recursion() {
    mod inner {
        #[derive(pool_core::Poolable)]
        pub struct Node<T>(#[reset] pub T);
    }
    #[derive(Poolable)]
    struct Node<T>(#[reset(nested)] inner::Node<T>);
    assert_eq!(reset(Node(inner::Node(1))).0.0, 0);
}

#[test]
fn self_in_types_and_rules() {
    trait Measured {
        type Unit;
    }
    #[derive(Poolable)]
    struct Gauge<T>(
        #[reset] <Self as Measured>::Unit,
        #[reset(Self::FULL)] u8,
        #[reset(with = Self::halve)] u8,
    );
    impl<T> Measured for Gauge<T> {
        type Unit = Option<T>;
    }
    impl<T> Gauge<T> {
        const FULL: u8 = 100;
        fn halve(level: &mut u8) {
            *level /= 2;
        }
    }
    let gauge = reset(Gauge(Some(Bare(1)), 0, 8));
    assert_eq!((gauge.0, gauge.1, gauge.2), (None, 100, 4));
}

#[test]
fn the_first_bound_may_start_with_an_angle_bracket() {
    macro_rules! make {
        ($owner:ty) => {
            #[derive(Poolable)]
            struct Peeked<I: Iterator>(#[reset] <$owner>::Item);
        };
    }
    make!(I);
    assert_eq!(reset(Peeked::<std::ops::Range<u8>>(1)).0, 0);
}

#[test]
fn types_that_hold_each_other() {
    #[derive(Poolable)]
    #[poolable(default)]
    struct Room<T>(#[reset(nested)] Vec<Door<T>>, #[reset] T);
    #[derive(Poolable)]
    #[poolable(default)]
    struct Door<T>(#[reset(nested)] Box<Room<T>>);
    let door = reset(Door(Box::new(Room(vec![Door::default()], 1))));
    assert_eq!((door.0.0.len(), door.0.1), (0, 0));
}

#[test]
fn a_public_type_may_bound_a_private_one() {
    mod inner {
        #[derive(Default)]
        struct Private<T>(T);
        #[derive(pool_core::Poolable)]
        #[poolable(default)]
        pub struct Public<T>(#[reset] Private<T>, #[reset = 1] pub u8);
    }
    assert_eq!(reset(inner::Public::<u8>::default()).1, 1);
}

#[test]
fn a_generic_tree_may_hold_a_boxed_slice_of_itself() {
    #[derive(Poolable)]
    #[poolable(default)]
    struct ByOption<T>(#[reset] T, #[reset(nested)] Box<[ByOption<T>]>);
    #[derive(Default, Poolable)]
    struct ByDerive<T>(#[keep] T, #[reset(nested)] Box<[Self]>);

    let mut by_option = ByOption(1, [ByOption::default()].into());
    let mut by_derive = ByDerive(1, [ByDerive::default()].into());
    by_option.reset_from(&ByOption::default());
    by_derive.reset_from(&ByDerive::default());
    assert_eq!((by_option.0, by_option.1.len()), (0, 0));
    assert_eq!((by_derive.0, by_derive.1.len()), (1, 0));
}
