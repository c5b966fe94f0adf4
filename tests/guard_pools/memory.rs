//! What a pool asks of the allocator.

use heap_meter::measure;
use pool_core::Policy;

use super::hold;
use crate::support::{Message, doubling, fixed};
use crate::{GuardPool, Pointer, elsewhere};

#[test]
fn a_warm_pool_allocates_nothing() {
    for policy in [fixed(40), doubling(1, 40)] {
        let pool = Pointer::new(GuardPool::new("messages", policy).unwrap());
        pool.reserve(40).unwrap();
        let work = || {
            // A thread's first call may allocate.
            drop(pool.acquire());
            let rounds = || {
                for _ in 0..3 {
                    drop(pool.acquire_owned_with(Message::fill).unwrap());
                    let _guards = [(); 40].map(|()| pool.acquire_with(Message::fill).unwrap());
                    assert!(pool.acquire().is_err() && pool.at_cap());
                }
            };
            measure(rounds).1.allocations
        };
        assert_eq!((work(), elsewhere(work)), (0, 0));
    }
}

#[test]
fn trim_frees_all_that_growth_took() {
    let pool: GuardPool<Message> = GuardPool::new("messages", doubling(4, 2000)).unwrap();
    hold(&pool, 1);
    let ((), usage) = measure(|| {
        hold(&pool, 2000);
        pool.trim();
    });
    assert_eq!(usage.bytes, 0);
}

#[test]
fn a_small_trim_of_a_large_pool_copies_nothing() {
    let pool = GuardPool::<String>::new("lines", doubling(5000, 10_000)).unwrap();
    for _round in 0..3 {
        pool.reserve(5001).unwrap();
        let (dropped, usage) = measure(|| pool.trim());
        assert_eq!((dropped, usage.allocations), (1, 0));
    }
}

#[test]
fn with_max_idle_a_bursts_memory_goes_back_by_itself() {
    let policy = Policy::new().max(5000).max_idle(4);
    let pool = GuardPool::from_fn("buffers", policy, || Vec::<u8>::with_capacity(1024)).unwrap();
    hold(&pool, 8);
    let ((), usage) = measure(|| drop(hold(&pool, 5000)));
    assert!(usage.bytes < 256, "{usage:?}");
}

#[test]
fn dropping_a_pool_frees_everything() {
    let create_use_and_drop = || {
        let pool = GuardPool::<Message>::new("messages", doubling(4, 40)).unwrap();
        hold(&pool, 40);
    };
    create_use_and_drop();
    assert_eq!(measure(create_use_and_drop).1.bytes, 0);
}
