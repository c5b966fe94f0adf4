//! `max_bytes`, and the derived `retained_bytes` that it relies on.

use std::cell::Cell;
use std::collections::HashMap;

use bytes::BytesMut;
use pool_core::{PoolOption, PoolVec, Poolable, pool};

use crate::reset;

fn retained<T: Poolable>(object: T) -> usize {
    T::retained_bytes(&mut reset(object))
}

fn buffer(bytes: usize) -> Vec<u8> {
    vec![1; bytes]
}

#[test]
fn a_field_is_replaced_only_above_its_limit() {
    #[derive(Poolable)]
    struct Limited<const N: usize>(
        #[reset(clear, max_bytes = N * 2)] Vec<u32>,
        #[reset(max_bytes = 64, nested)] Vec<u32>,
        #[reset(clear, max_bytes = 64)] BytesMut,
    );
    for (before, after) in [(0, 0), (16, 16), (17, 0)] {
        let bytes = BytesMut::zeroed(before * 4);
        let Limited(a, b, c) = reset(Limited::<32>(vec![1; before], vec![1; before], bytes));
        assert_eq!([a.len(), b.len(), c.len()], [0; 3]);
        assert_eq!([a.capacity(), b.capacity(), c.capacity() / 4], [after; 3]);
    }
}

#[test]
fn a_constant_of_that_name_is_still_a_value() {
    const MAX_BYTES: usize = 9;
    #[derive(Poolable)]
    struct Budget(
        #[reset(MAX_BYTES)] usize,
        #[reset(clear, max_bytes = MAX_BYTES)] Vec<u8>,
    );
    let Budget(left, list) = reset(Budget(0, buffer(10)));
    assert_eq!((left, list.capacity()), (9, 0));
}

#[derive(Clone, Debug, Default, PartialEq, Poolable)]
struct Part {
    #[reset = 7]
    value: u8,
    #[reset(template)]
    kind: u8,
    #[keep]
    uses: u8,
    #[reset]
    data: Vec<u8>,
}

#[test]
fn the_replacement_is_reset_from_the_template_and_keeps_nothing() {
    #[derive(Clone, Default, Poolable)]
    struct Owner(#[reset(nested, max_bytes = 100)] Part);

    let template = Owner(Part {
        kind: 3,
        ..Part::default()
    });
    let mut owners = pool!(<Owner> { template: template, max: 1 });
    for (bytes, uses) in [(100, 1), (101, 0)] {
        let used = Part {
            value: 0,
            kind: 0,
            uses: 1,
            data: buffer(bytes),
        };
        let owner = owners.spawn_with(|owner| owner.0 = used).unwrap();
        owners.release(owner);
        let expected = Part {
            value: 7,
            kind: 3,
            uses,
            data: Vec::new(),
        };
        owners.for_each_parked(|owner| assert_eq!(owner.0, expected));
    }
}

#[test]
fn it_goes_with_required_fields_enums_and_generics() {
    #[derive(Default, Poolable)]
    struct Named {
        #[reset(required, by_ref)]
        name: String,
    }
    #[derive(Default, Poolable)]
    struct Outer {
        #[reset(required, nested, max_bytes = 8)]
        named: Named,
    }
    let mut outers = pool!(<Outer> { max: 1 });
    let named = NamedArgs {
        name: "much too long a name",
    };
    let outer = outers.spawn_from(OuterArgs { named }).unwrap();
    assert_eq!(outers[outer].named.name.len(), 20);
    outers.release(outer);
    outers.for_each_parked(|outer| assert_eq!(outer.named.name.capacity(), 0));

    #[derive(Poolable)]
    #[poolable(default)]
    enum State<T> {
        #[reset]
        Idle(#[reset(nested, max_bytes = 8)] T, #[reset] Vec<u8>),
        Busy,
    }
    assert_eq!(retained(State::Idle(buffer(8), buffer(100))), 108);
    assert_eq!(retained(State::Idle(buffer(9), buffer(100))), 100);
    assert_eq!(retained(State::<String>::Busy), 0);

    #[derive(Poolable)]
    #[poolable(default)]
    struct Tree<T: Poolable> {
        #[reset(nested)]
        value: T,
        #[reset(nested, max_bytes = 0)]
        left: PoolOption<Self>,
        #[reset(clear, max_bytes = 0)]
        right: PoolVec<Self>,
    }
    let mut tree = Tree::<String>::default();
    tree.left.insert_with(|_| {}).right.push_with(|_| {});
    tree.right.push_with(|_| {});
    assert_eq!(retained(tree), 0);
}

#[test]
fn the_derive_counts_nested_fields_and_known_collections_under_any_rule() {
    type Alias = Vec<u8>;
    struct Opaque(Vec<u8>);
    impl Opaque {
        fn clear(&mut self) {
            self.0.clear();
        }
    }
    #[derive(Poolable)]
    struct Every(
        #[reset] Alias,
        #[reset = "a"] String,
        #[reset(template)] Vec<u8>,
        #[reset(clear)] Box<Alias>,
        #[reset(with = Vec::clear)] Vec<u8>,
        #[keep] Vec<u8>,
        #[reset(buffer(64))] Vec<u8>,
        #[reset(nested)] Part,
        #[reset(clear)] BytesMut,
        #[keep] Alias,
        #[keep] Box<Alias>,
        // These count 0, whichever features are on.
        #[reset(clear)] Opaque,
        #[keep] BytesMut,
    );
    let every = Every(
        buffer(1),
        String::with_capacity(2),
        buffer(4),
        Box::new(buffer(8)),
        buffer(16),
        buffer(32),
        buffer(1000),
        Part {
            data: buffer(128),
            ..Part::default()
        },
        BytesMut::zeroed(256),
        buffer(512),
        Box::new(buffer(1024)),
        Opaque(buffer(1000)),
        BytesMut::zeroed(1000),
    );
    assert_eq!(retained(every), 2047 + 2 * size_of::<Alias>());
}

#[test]
fn measuring_leaves_kept_collections_as_they_are() {
    #[derive(Default, Poolable)]
    struct Cache(#[keep] HashMap<u8, u8>, #[keep] PoolVec<Vec<u8>>);

    let mut cache = Cache::default();
    cache.0.insert(1, 2);
    cache.1.push_with(|bytes| *bytes = buffer(1000));
    cache.reset();
    assert!((1000..1200).contains(&Cache::retained_bytes(&mut cache)));
    assert_eq!((cache.0[&1], cache.1[0].len()), (2, 1000));
}

#[test]
fn measuring_asks_nothing_new_of_a_type() {
    #[derive(Default)]
    struct OnlyStatic<T>(Option<T>);
    impl<T: 'static> Poolable for OnlyStatic<T> {
        fn reset(&mut self) {
            self.0 = None;
        }
    }
    #[derive(Default, Poolable)]
    struct Borrowing<'a> {
        #[reset]
        plain: OnlyStatic<&'a str>,
        #[keep]
        list: PoolVec<OnlyStatic<&'a str>>,
    }
    impl Borrowing<'_> {
        fn retained_bytes(&self) -> &'static str {
            "mine"
        }
    }
    assert_eq!(Borrowing::default().retained_bytes(), "mine");
    assert_eq!(retained(Borrowing::default()), 0);
}

#[test]
fn a_tree_stays_under_twice_its_limit() {
    const LIMIT: usize = 32 * 1024;
    #[derive(Default, Poolable)]
    struct Node {
        #[reset(nested, max_bytes = LIMIT)]
        children: PoolVec<Self>,
        #[reset(nested)]
        text: PoolOption<String>,
    }

    let (mut trees, mut dice) = (pool!(<Node> { max: 1 }), fastrand::Rng::with_seed(1));
    let (mut held, mut most) = (0, 0);
    for _ in 0..100_000 {
        let ((), usage) = heap_meter::measure(|| {
            let tree = trees.spawn().unwrap();
            let mut node = &mut trees[tree];
            for _ in 0..12 {
                for _ in 0..3 {
                    let child = node.children.push_with(|_| {});
                    child.text.insert_with(|text| text.reserve(100));
                }
                node = &mut node.children[dice.usize(..3)];
            }
            trees.release(tree);
        });
        held += usage.bytes;
        most = most.max(held.unsigned_abs());
    }
    assert!((LIMIT / 2..2 * LIMIT).contains(&most), "{most} bytes");
}

thread_local! {
    static MEASURES: Cell<usize> = const { Cell::new(0) };
}

#[derive(Default, serde::Deserialize)]
struct Counted;

impl Poolable for Counted {
    fn reset(&mut self) {}

    fn retained_bytes(_: &mut Self) -> usize {
        MEASURES.set(MEASURES.get() + 1);
        1
    }
}

#[test]
fn a_life_measures_only_what_it_touched_and_nothing_without_a_limit() {
    macro_rules! measures {
        ($($rule:tt)+) => {{
            #[derive(Default, Poolable, serde::Deserialize)]
            struct Node(#[reset($($rule)+)] PoolVec<Self>, #[reset(nested)] Counted);

            let grow = |node: &mut Node, children| {
                (0..children).for_each(|_| _ = node.0.push_with(|_| {}));
            };
            [10, 1000].map(|parked| {
                let mut root = Node::default();
                grow(&mut root, parked);
                grow(&mut root.0[0], parked);
                root.reset();

                MEASURES.set(0);
                grow(root.0.push_with(|_| {}), 1);
                root.reset();
                let json = &mut serde_json::Deserializer::from_str("[[[], null]]");
                pool_core::decode(&mut root.0, json).unwrap();
                root.reset();
                MEASURES.get()
            })
        }};
    }
    assert_eq!(measures!(nested), [0, 0]);
    let [few, many] = measures!(nested, max_bytes = 1 << 20);
    assert!(few > 0 && few == many, "{few} and {many}");
}
