//! Extreme types and sizes.

use std::rc::Rc;
use std::{ptr, thread};

use heap_meter::measure;
use pool_core::{Policy, Poolable};

use super::{hold, probes};
use crate::support::{Empty, Page, doubling, fixed};
use crate::{Guard, GuardPool, elsewhere};

#[test]
fn zero_sized_objects_count_towards_max() {
    let pool: GuardPool<Empty> = GuardPool::new("empty", doubling(0, 40)).unwrap();
    for _round in 0..2 {
        let _guards = hold(&pool, 40);
        assert!(pool.acquire().is_err());
    }
    assert_eq!(pool.trim(), 40);
}

#[test]
fn over_aligned_and_large_objects_are_aligned() {
    fn check<const N: usize>() {
        let pool: GuardPool<Page<N>> = GuardPool::new("pages", doubling(1, 4)).unwrap();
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
    let pool: GuardPool<Empty> = GuardPool::new("empty", fixed(100_000)).unwrap();
    assert_eq!(hold(&pool, 100_000).len(), pool.capacity());
}

/// Tests are debug builds, where each move of a value may take its own room on the stack.
#[test]
fn an_object_of_512_kib_fits_a_default_threads_stack() {
    struct Frame([u8; 512 * 1024]);

    impl Default for Frame {
        fn default() -> Self {
            Self([1; 512 * 1024])
        }
    }

    impl Poolable for Frame {
        const USES_TEMPLATE: bool = true;

        fn reset(&mut self) {
            self.0.fill(0);
        }
    }

    const POLICY: Policy = doubling(1, 40);
    let constructors: [fn() -> _; 2] = [
        || GuardPool::new("frames", POLICY),
        || GuardPool::from_fn("frames", POLICY, Frame::default),
    ];
    let detach = |pool: &GuardPool<Frame>| Guard::detach(pool.acquire().unwrap()).0[7];
    let work = move || {
        for create in constructors {
            let pool = create().unwrap();
            // The second round brings the objects back in batches.
            (0..2).for_each(|_| drop(hold(&pool, 40)));
            assert_eq!(detach(&pool), 0);
            Guard::discard(pool.acquire().unwrap());
            assert_eq!(pool.trim(), 37);
        }
    };
    let thread = thread::Builder::new().stack_size(2 << 20).spawn(work);
    thread.unwrap().join().unwrap();
}

#[test]
fn objects_may_borrow() {
    let text = String::from("two words");
    let pool = GuardPool::<Vec<&str>>::new("words", fixed(1)).unwrap();
    let line = elsewhere(|| pool.acquire_with(|line| line.extend(text.split(' '))));
    assert_eq!(*line.unwrap(), ["two", "words"]);
}

#[test]
fn on_one_thread_objects_need_not_be_send() {
    let texture = Rc::new(());
    let pool = GuardPool::<Vec<Rc<()>>>::new("sprites", fixed(1)).unwrap();
    let sprite = pool.acquire_with(|sprite| sprite.push(Rc::clone(&texture)));
    assert_eq!(Rc::strong_count(&texture), 2);
    drop(sprite);
    assert_eq!(Rc::strong_count(&texture), 1);
}

#[test]
fn a_pool_is_small_however_large_its_objects() {
    assert_eq!(
        size_of::<GuardPool<Page<100_000>>>(),
        size_of::<GuardPool<Empty>>()
    );
}

#[test]
fn an_object_takes_one_word_more_than_its_size() {
    struct Block([usize; 63]);

    impl Poolable for Block {
        fn reset(&mut self) {
            self.0.fill(0);
        }
    }

    let pool = GuardPool::from_fn("blocks", doubling(1, 2), || Block([0; 63])).unwrap();
    assert_eq!(
        measure(|| pool.reserve(2)).1.bytes.unsigned_abs(),
        size_of::<[usize; 64]>()
    );
}
