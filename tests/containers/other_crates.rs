//! What the features `bytes`, `smallvec`, `indexmap` and `bumpalo` add, and what they leave alone.

use bumpalo::Bump;
use bytes::BytesMut;
use indexmap::{IndexMap, IndexSet};
use pool_core::{PoolVec, Poolable, pool};
use smallvec::SmallVec;

/// `fill` uses an object, and returns whether it was empty before.
fn assert_is_reused<T: Poolable + Default + 'static>(fill: fn(&mut T) -> bool) {
    #[derive(Poolable)]
    #[poolable(default)]
    struct Owner<T> {
        #[reset(nested, max_bytes = 1 << 20)]
        kept: T,
        #[reset(nested)]
        elements: PoolVec<T>,
    }
    #[derive(Poolable)]
    #[poolable(default)]
    struct Limited<T>(#[reset(nested, max_bytes = 16)] T);

    let (mut direct, mut owner) = (pool!(<T> { max: 1 }), Owner::<T>::default());
    let mut life = || {
        direct.spawn_with(|object| assert!(fill(object))).unwrap();
        direct.release_all();
        assert!(fill(&mut owner.kept) && fill(owner.elements.push_with(|_| {})));
        owner.reset();
    };
    life();
    assert_eq!(heap_meter::measure(life).1.allocations, 0);

    let (_limited, usage) = heap_meter::measure(|| {
        let mut limited = Limited::<T>::default();
        fill(&mut limited.0);
        limited.reset();
        limited
    });
    assert_eq!(usage.bytes, 0);
}

#[test]
fn each_can_be_pooled_nested_limited_and_an_element() {
    assert_is_reused(|bytes: &mut BytesMut| {
        bytes.extend_from_slice(&[1; 100]);
        bytes.len() == 100
    });
    assert_is_reused(|list: &mut SmallVec<[u8; 4]>| {
        list.extend(0..100);
        list.len() == 100
    });
    assert_is_reused(|map: &mut IndexMap<u8, u8>| map.insert(1, 1).is_none());
    assert_is_reused(|set: &mut IndexSet<u8>| set.insert(1));
    assert_is_reused(|arena: &mut Bump| {
        arena.alloc([1_u8; 100]);
        let chunks = arena.iter_allocated_chunks();
        chunks.map(<[_]>::len).sum::<usize>() == 100
    });
}

#[test]
fn a_bump_keeps_its_allocation_limit() {
    let mut arena = Bump::new();
    arena.set_allocation_limit(Some(4096));
    arena.alloc(1);
    Poolable::reset(&mut arena);
    assert_eq!(arena.allocation_limit(), Some(4096));
}

#[test]
fn plain_reset_still_replaces_them() {
    #[derive(Default, Poolable)]
    struct Plain(
        #[reset] BytesMut,
        #[reset] SmallVec<[u8; 4]>,
        #[reset] IndexMap<u8, u8>,
        #[reset] IndexSet<u8>,
        #[reset] Bump,
    );
    let (_plain, usage) = heap_meter::measure(|| {
        let mut plain = Plain::default();
        plain.0.resize(100, 1);
        plain.1.resize(100, 1);
        plain.2.insert(1, 1);
        plain.3.insert(1);
        plain.4.alloc(1);
        plain.reset();
        plain
    });
    assert_eq!(usage.bytes, 0);
}
