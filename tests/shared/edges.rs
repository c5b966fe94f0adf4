//! Extreme types and sizes.

use std::ptr;
use std::rc::Rc;

use heap_meter::measure;
use pool_core::{Policy, SharedPool};

use crate::support::{Empty, Page, doubling, fixed};
use crate::{elsewhere, hold, probes};

#[test]
fn zero_sized_objects_count_towards_max() {
    let pool: SharedPool<Empty> = SharedPool::new("empty", doubling(0, 40)).unwrap();
    for _round in 0..2 {
        let _guards = hold(&pool, 40);
        assert!(pool.acquire().is_err());
    }
    assert_eq!(pool.trim(), 40);
}

#[test]
fn over_aligned_and_large_objects_are_aligned() {
    fn check<const N: usize>() {
        let pool: SharedPool<Page<N>> = SharedPool::new("pages", doubling(1, 4)).unwrap();
        for page in hold(&pool, 4) {
            assert!(ptr::from_ref(&*page).is_aligned());
            assert_eq!(page.0[N - 1], 0);
        }
    }

    check::<1>();
    check::<20_000>();
}

#[test]
fn the_highest_max_costs_nothing_until_it_is_used() {
    let bytes = |max| measure(|| probes(doubling(16, max))).1.bytes;
    assert_eq!(bytes(Policy::MAX_LIMIT), bytes(16));
}

#[test]
fn a_huge_pool_drops_without_overflowing_the_stack() {
    let pool: SharedPool<Empty> = SharedPool::new("empty", fixed(100_000)).unwrap();
    assert_eq!(hold(&pool, 100_000).len(), pool.capacity());
}

#[test]
fn objects_may_borrow() {
    let text = String::from("two words");
    let pool = SharedPool::<Vec<&str>>::new("words", fixed(1)).unwrap();
    let line = elsewhere(|| pool.acquire_with(|line| line.extend(text.split(' '))));
    assert_eq!(*line.unwrap(), ["two", "words"]);
}

#[test]
fn on_one_thread_objects_need_not_be_send() {
    let texture = Rc::new(());
    let pool = SharedPool::<Vec<Rc<()>>>::new("sprites", fixed(1)).unwrap();
    let sprite = pool.acquire_with(|sprite| sprite.push(Rc::clone(&texture)));
    assert_eq!(Rc::strong_count(&texture), 2);
    drop(sprite);
    assert_eq!(Rc::strong_count(&texture), 1);
}

#[test]
fn a_pool_is_small_however_large_its_objects() {
    assert_eq!(
        size_of::<SharedPool<Page<100_000>>>(),
        size_of::<SharedPool<Empty>>()
    );
}

#[test]
fn an_object_that_fills_its_cache_lines_takes_no_more() {
    let pool: SharedPool<Page<4096>> = SharedPool::new("pages", doubling(1, 2)).unwrap();
    assert_eq!(measure(|| pool.reserve(2)).1.bytes, 4096);
}
