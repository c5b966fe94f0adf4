//! `retained_bytes` of every type that has one, against the allocator's own count.

use std::any::type_name;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::ffi::OsString;
use std::hash::{BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::sync::{Mutex, RwLock};

use bumpalo::Bump;
use bytes::{Buf, BytesMut};
use indexmap::{IndexMap, IndexSet};
use pool_core::{PoolOption, PoolVec, Poolable, decode};
use proptest::prelude::*;
use smallvec::SmallVec;

use crate::support::random::seeded;

/// 3,584 keys fill a hash table of 4,096 buckets, whose removals then hide the most.
const SIZES: [usize; 8] = [0, 1, 3, 8, 100, 1000, 3584, 5000];

#[track_caller]
fn check<T: Poolable>(used: impl Fn(usize) -> T) {
    check_sizes(&SIZES, used);
}

#[track_caller]
fn check_sizes<T: Poolable>(sizes: &[usize], used: impl Fn(usize) -> T) {
    for &size in sizes {
        let ((mut object, told), usage) = heap_meter::measure(|| {
            let mut object = used(size);
            object.reset();
            let told = T::retained_bytes(&mut object);
            (object, told)
        });
        let (held, name) = (usage.bytes.unsigned_abs(), type_name::<T>());
        assert!(
            told <= 2 * held && held <= 2 * told,
            "{name} of {size} holds {held} bytes, and tells of {told}"
        );
        assert_eq!(T::retained_bytes(&mut object), told, "{name} of {size}");
    }
}

fn keys<C: FromIterator<u64>>(count: usize) -> C {
    (0..count as u64).collect()
}

fn pairs<C: FromIterator<(u64, [u8; 20])>>(count: usize) -> C {
    (0..count as u64).map(|key| (key, [0; 20])).collect()
}

fn text(bytes: usize) -> String {
    "x".repeat(bytes)
}

#[test]
fn the_standard_collections() {
    check(text);
    check(|n| OsString::from(text(n)));
    check(|n| PathBuf::from(text(n)));
    check(keys::<Vec<_>>);
    check(|n| vec![(); n]);
    check(|n| vec![text(n); 10]);
    check(keys::<VecDeque<_>>);
    check(keys::<BinaryHeap<_>>);
    check(keys::<LinkedList<_>>);
    check(keys::<BTreeSet<_>>);
    check(pairs::<BTreeMap<_, _>>);
    check(keys::<HashSet<_>>);
    check(|n| HashSet::<u8>::from_iter((0..=255).take(n)));
    check(pairs::<HashMap<_, _>>);
}

#[test]
fn collections_that_are_kept_full() {
    macro_rules! kept {
        ($($collection:ty: $fill:expr,)+) => {$({
            #[derive(Poolable)]
            struct Kept(#[keep] $collection);
            check(|n| Kept($fill(n)));
        })+};
    }
    let one_by_one = |n| {
        let mut set = BTreeSet::new();
        set.extend(0..n as u32);
        set
    };
    kept! {
        BTreeSet<u64>: keys,
        BTreeSet<u32>: one_by_one,
        BTreeMap<u64, [u8; 20]>: pairs,
        LinkedList<u64>: keys,
        HashMap<u64, [u8; 20]>: pairs,
    }
}

#[test]
fn the_wrappers() {
    check(|n| Box::new(text(n)));
    check(|n| [text(n), text(n), text(n)]);
    check(|n| vec![text(100); n].into_boxed_slice());
    check(|n| (text(n), keys::<Vec<_>>(n), text(n)));
    check(|n| RefCell::new(text(n)));
    check(|n| Mutex::new(text(n)));
    check(|n| RwLock::new(text(n)));
}

#[test]
fn other_crates_collections() {
    check(BytesMut::zeroed);
    check(keys::<SmallVec<[_; 4]>>);
    check(keys::<IndexSet<_>>);
    check(pairs::<IndexMap<_, _>>);
    check(|n| {
        let arena = Bump::new();
        (0..n).for_each(|value| _ = arena.alloc(value));
        arena
    });
}

#[test]
fn tables_that_were_emptied_key_by_key() {
    macro_rules! emptied {
        ($full:expr, $remove:ident) => {
            check(|n| {
                let mut table = $full(n);
                (0..n as u64).for_each(|key| _ = table.$remove(&key));
                table
            })
        };
    }
    emptied!(keys::<HashSet<_>>, remove);
    emptied!(pairs::<HashMap<_, _>>, remove);
    emptied!(keys::<IndexSet<_>>, swap_remove);
    emptied!(pairs::<IndexMap<_, _>>, swap_remove);
}

#[test]
fn large_tables_that_were_cleared_or_emptied_key_by_key() {
    // A fixed hasher, since what the removals hide is a matter of chance.
    type Set = HashSet<u64, BuildHasherDefault<DefaultHasher>>;
    let sizes = [14_336, 40_000, 57_344];
    check_sizes(&sizes, keys::<Set>);
    check_sizes(&sizes, |n| {
        let mut set: Set = keys(n);
        set.retain(|_| false);
        set
    });
}

#[test]
fn a_bytes_mut_that_was_consumed() {
    let ways: [fn(&mut BytesMut); 5] = [
        |read| read.advance(read.len()),
        |read| read.advance(read.len() / 2),
        |read| drop(read.split()),
        |read| drop(read.split_to(read.len() - 1).freeze()),
        |read| drop(read.split_off(1)),
    ];
    for consume in ways {
        check_sizes(&[100, 1000, 1 << 20], |n| {
            let mut read = BytesMut::zeroed(n);
            consume(&mut read);
            read
        });
    }
}

#[derive(Default, Poolable, serde::Deserialize)]
#[poolable(clone)]
#[serde(default)]
struct Node {
    #[reset]
    text: String,
    #[reset(nested)]
    children: PoolVec<Self>,
    #[reset(nested)]
    next: PoolOption<Self>,
}

#[derive(Clone, Debug)]
enum Step {
    Push(usize),
    Link(usize),
    Grow(usize),
    Pop,
    RemoveFirst,
    Reserve(usize),
    ShrinkTo(usize),
    CloneFrom(usize),
    Decode(usize),
    Reset,
}

fn steps() -> impl Strategy<Value = Step> {
    prop_oneof![
        6 => (0..300_usize).prop_map(Step::Push),
        1 => (0..300_usize).prop_map(Step::Link),
        2 => (0..300_usize).prop_map(Step::Grow),
        1 => Just(Step::Pop),
        1 => Just(Step::RemoveFirst),
        1 => (0..8_usize).prop_map(Step::Reserve),
        1 => (0..8_usize).prop_map(Step::ShrinkTo),
        1 => (0..6_usize).prop_map(Step::CloneFrom),
        1 => (0..6_usize).prop_map(Step::Decode),
        3 => Just(Step::Reset),
    ]
}

impl Node {
    fn take(&mut self, depth: usize, step: &Step) {
        if let (Some(child), 1..) = (self.children.last_mut(), depth) {
            return child.take(depth - 1, step);
        }
        let list = |n| {
            format!(
                "[{}]",
                vec![format!(r#"{{"text":"{}"}}"#, text(n * 99)); n].join(",")
            )
        };
        match *step {
            Step::Push(n) => self.children.push_with(|_| {}).text.reserve(n),
            Step::Link(n) => self.next.insert_with(|_| {}).text.reserve(n),
            Step::Grow(n) => self.text += &text(n),
            Step::Pop => _ = self.children.pop(),
            Step::RemoveFirst if self.children.is_empty() => {}
            Step::RemoveFirst => self.children.swap_remove(0),
            Step::Reserve(n) => self.children.reserve(n),
            Step::ShrinkTo(n) => self.children.shrink_to(n),
            Step::CloneFrom(n) => self
                .children
                .clone_from(&serde_json::from_str(&list(n)).unwrap()),
            Step::Decode(n) => {
                decode(
                    &mut self.children,
                    &mut serde_json::Deserializer::from_str(&list(n)),
                )
                .unwrap();
            }
            Step::Reset => self.reset(),
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// The containers remember their totals, so this checks that nothing leaves one stale.
    #[test]
    fn a_tree_of_containers_is_measured_exactly(
        steps in prop::collection::vec((0..3_usize, steps(), any::<bool>()), 0..80),
    ) {
        let (mut root, mut held) = (Node::default(), 0);
        for (depth, step, measure) in steps {
            held += heap_meter::measure(|| root.take(depth, &step)).1.bytes;
            if measure {
                prop_assert_eq!(Node::retained_bytes(&mut root), held.unsigned_abs());
            }
        }
    }
}

#[derive(Default)]
struct Claims(usize);

impl Poolable for Claims {
    fn reset(&mut self) {}

    fn retained_bytes(this: &mut Self) -> usize {
        this.0
    }
}

#[test]
fn totals_beyond_four_gibibytes_are_right_too() {
    let sizes = [5, u32::MAX as usize, 7];
    let mut list = PoolVec::<Claims>::new();
    list.reserve(3);
    let empty = PoolVec::retained_bytes(&mut list);
    for size in sizes {
        list.push_with(|element| element.0 = size);
    }
    for _ in 0..2 {
        list.reset();
        let expected = sizes.into_iter().fold(empty, usize::saturating_add);
        assert_eq!(PoolVec::retained_bytes(&mut list), expected);
        list.push_with(|_| {});
    }
}

#[test]
fn a_buffer_whose_other_half_outlived_it_is_counted_after_its_next_life() {
    let mut list = PoolVec::<BytesMut>::new();
    let sent = list.push_with(|read| read.resize(10_000, 0)).split();
    list.push_with(|read| read.resize(1000, 0));
    list.reset();
    assert!((1000..2000).contains(&PoolVec::retained_bytes(&mut list)));

    drop(sent);
    list.push_with(|_| {});
    list.reset();
    assert!((11_000..12_000).contains(&PoolVec::retained_bytes(&mut list)));
}

#[test]
fn the_containers_stay_small() {
    assert!(size_of::<PoolVec<u8>>() <= 6 * size_of::<usize>() + 8);
    assert_eq!(size_of::<PoolOption<u8>>(), size_of::<PoolVec<u8>>());
}
