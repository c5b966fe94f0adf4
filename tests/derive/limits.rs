//! `max_capacity` and `shrink_to` bound the memory that a parked field really holds.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{BuildHasherDefault, Hasher};

use bytes::{Buf, BytesMut};
use pool_core::Poolable;

use crate::reset;

/// The bytes that an object still holds after `life` and a reset.
fn held_after<T: Default + Poolable>(life: impl FnOnce(&mut T)) -> isize {
    let (_parked, usage) = heap_meter::measure(|| {
        let mut object = T::default();
        life(&mut object);
        reset(object)
    });
    usage.bytes
}

#[test]
fn shrink_to_empties_and_cuts_down_only_a_large_buffer() {
    #[derive(Poolable)]
    struct Shrunk<const N: usize>(
        #[reset(clear, shrink_to = N * 2)] Vec<u8>,
        #[reset(shrink_to = 8, clear)] String,
        #[reset(clear, shrink_to = 8)] VecDeque<u8>,
    );
    for (before, after) in [(4, 4), (8, 8), (100, 8)] {
        let used = Shrunk::<4>(vec![1; before], "x".repeat(before), vec![1; before].into());
        let Shrunk(list, text, queue) = reset(used);
        assert_eq!([list.len(), text.len(), queue.len()], [0; 3]);
        assert_eq!(
            [list.capacity(), text.capacity(), queue.capacity()],
            [after; 3]
        );
    }
}

/// Lays consecutive keys side by side, so that every removal leaves a tombstone.
#[derive(Default)]
struct Identity(u64);

impl Hasher for Identity {
    fn finish(&self) -> u64 {
        self.0
    }
    fn write(&mut self, _: &[u8]) {
        unreachable!("the keys are `u64`");
    }
    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

type Map = HashMap<u64, u64, BuildHasherDefault<Identity>>;
type Set = HashSet<u64, BuildHasherDefault<Identity>>;

/// As many keys as a table of 4,096 buckets takes.
const FULL: u64 = 3584;

fn fill_and_empty(map: &mut Map, set: &mut Set) {
    map.extend((0..FULL).map(|key| (key, key)));
    set.extend(0..FULL);
    for key in 0..FULL {
        map.remove(&key);
        set.remove(&key);
    }
    assert!(
        map.capacity() <= 64 && set.capacity() <= 64,
        "nothing is hidden"
    );
}

#[test]
fn a_hash_table_that_was_emptied_key_by_key() {
    #[derive(Default, Poolable)]
    struct Capped(
        #[reset(clear, max_capacity = 64)] Map,
        #[reset(clear, max_capacity = 64)] Set,
    );
    #[derive(Default, Poolable)]
    struct Shrunk(
        #[reset(clear, shrink_to = 64)] Map,
        #[reset(clear, shrink_to = 64)] Set,
    );

    assert_eq!(held_after(|Capped(map, set)| fill_and_empty(map, set)), 0);
    let shrunk = held_after(|Shrunk(map, set)| fill_and_empty(map, set));
    assert!((64 * 24..4096).contains(&shrunk), "{shrunk} bytes");

    let small = reset(Capped(Map::from_iter([(1, 1)]), Set::from_iter([1])));
    assert!(small.0.is_empty() && small.0.capacity() > 0);
    assert!(small.1.is_empty() && small.1.capacity() > 0);
    let small = reset(Shrunk(Map::from_iter([(1, 1)]), Set::from_iter([1])));
    assert!(small.0.capacity() > 0 && small.1.capacity() > 0);
}

#[test]
fn a_bytes_mut_that_was_consumed() {
    #[derive(Default, Poolable)]
    struct Connection(#[reset(clear, max_capacity = 1024)] BytesMut);
    let ways: [fn(&mut BytesMut); 4] = [
        |read| read.advance(read.len()),
        |read| read.advance(read.len() - 1),
        |read| drop(read.split_to(read.len())),
        |read| drop(read.split_off(1)),
    ];
    for (way, consume) in ways.into_iter().enumerate() {
        let held = |size| {
            held_after(|Connection(read)| {
                *read = BytesMut::zeroed(size);
                consume(read);
            })
        };
        assert_eq!((held(1025), held(1 << 20)), (0, 0), "way {way}");
        assert!(held(1024) >= 1024, "way {way}");
    }
    assert!(reset(Connection(BytesMut::zeroed(8))).0.is_empty());
}

#[test]
fn the_largest_limit_keeps_everything() {
    #[derive(Poolable)]
    struct Unlimited(#[reset(clear, max_capacity = usize::MAX)] BytesMut);
    assert_eq!(reset(Unlimited(BytesMut::zeroed(8))).0.capacity(), 8);
}

#[test]
#[allow(dead_code, reason = "that they go unused is the point")]
fn another_method_named_try_reclaim_is_not_called() {
    macro_rules! buffer {
        ($name:ident, $($signature:tt)+) => {
            #[derive(Default)]
            struct $name(u8);
            impl $name {
                fn clear(&mut self) {}
                fn capacity(&self) -> usize { 0 }
                $($signature)+ { unreachable!() }
            }
        };
    }
    buffer!(NotBytes, fn try_reclaim(&mut self, _: usize) -> bool);
    buffer!(OtherSignature, fn try_reclaim(self) -> Option<u8>);
    impl AsRef<[u8]> for OtherSignature {
        fn as_ref(&self) -> &[u8] {
            &[]
        }
    }
    buffer!(Generic, fn try_reclaim<T>(&mut self) -> Option<T>);
    trait Extension {
        fn try_reclaim(&mut self) {
            unreachable!()
        }
    }
    impl Extension for Vec<u8> {}
    impl Extension for BytesMut {}
    #[derive(Poolable)]
    struct All(
        #[reset(clear, max_capacity = 1)] NotBytes,
        #[reset(clear, max_capacity = 1)] OtherSignature,
        #[reset(clear, max_capacity = 1)] Generic,
        #[reset(clear, max_capacity = 1)] Vec<u8>,
        #[reset(clear, max_capacity = 1)] BytesMut,
    );
    let all = reset(All(
        NotBytes(1),
        OtherSignature(2),
        Generic(3),
        vec![4],
        BytesMut::new(),
    ));
    assert_eq!((all.0.0, all.1.0, all.2.0, all.3.capacity()), (1, 2, 3, 1));
}
