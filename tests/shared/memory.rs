//! What a pool asks of the allocator.

use std::sync::Arc;

use heap_meter::measure;
use pool_core::SharedPool;

use crate::support::{Call, Message, doubling, fixed};
use crate::{assert_reaches_max, elsewhere, hold, probes};

#[test]
fn a_warm_pool_allocates_nothing() {
    for policy in [fixed(40), doubling(1, 40)] {
        let pool = Arc::new(SharedPool::new("messages", policy).unwrap());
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
fn hundreds_of_short_lived_threads_leave_nothing_behind() {
    let (pool, lab) = probes(doubling(2, 100));
    let visit = || elsewhere(|| measure(|| drop(hold(&pool, 2))).1.bytes);
    assert_eq!((0..400).map(|_| visit()).sum::<isize>(), 0);
    assert_eq!((lab.count(Call::Build), pool.free()), (2, 2));
    assert_reaches_max(&pool, &lab);
}

#[test]
fn trim_frees_all_that_growth_took() {
    let pool: SharedPool<Message> = SharedPool::new("messages", doubling(4, 2000)).unwrap();
    hold(&pool, 1);
    let ((), usage) = measure(|| {
        hold(&pool, 2000);
        pool.trim();
    });
    assert_eq!(usage.bytes, 0);
}

#[test]
fn dropping_a_pool_frees_everything() {
    let create_use_and_drop = || {
        let pool = SharedPool::<Message>::new("messages", doubling(4, 40)).unwrap();
        hold(&pool, 40);
    };
    create_use_and_drop();
    assert_eq!(measure(create_use_and_drop).1.bytes, 0);
}
