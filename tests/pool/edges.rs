//! Extreme types and sizes.

use std::{mem, ptr};

use pool_core::{Policy, Pool};

use crate::support::{Empty, Page, doubling};
use crate::{by_age, fill, probes, recycling, values};

#[test]
fn zero_sized_objects_have_lives_of_their_own() {
    let mut pool: Pool<Empty> = Pool::new("empty", doubling(0, 130)).unwrap();
    assert_eq!(pool.spawn_many(usize::MAX, |_, _, _| {}), 130);
    let handles = Vec::from_iter(pool.handles());
    assert!(pool.get_disjoint_mut([handles[0], handles[1]]).is_some());
    assert!(pool.get_disjoint_mut([handles[1], handles[1]]).is_none());
    pool.retain(|handle, _| handle == handles[70]);
    assert!(pool.iter_mut().map(|(handle, _)| handle).eq([handles[70]]));
    assert_eq!((pool.trim(), pool.capacity()), (59, 71));
}

#[test]
fn over_aligned_and_large_objects_stay_aligned_through_growth_and_trim() {
    fn check<const N: usize>() {
        let mut pool: Pool<Page<N>> = Pool::new("pages", doubling(1, 8)).unwrap();
        assert_eq!(pool.spawn_many(5, |n, _, page| page.0[N - 1] += n as u8), 5);
        assert_eq!(pool.trim(), 3);
        assert!(pool.values().map(|page| page.0[N - 1]).eq(0..5));
        assert!(pool.values().all(|page| ptr::from_ref(page).is_aligned()));
    }

    check::<1>();
    check::<100_000>();
}

#[test]
fn a_pool_of_one_recycles_its_only_object() {
    let (mut pool, lab) = probes(recycling(Policy::new().max(1)));
    fill(&mut pool, 3);
    assert_eq!((by_age(&pool), lab.objects()), (vec![2], 1));
    assert_eq!(pool.spawn_many(2, |_, _, probe| probe.configure(3)), 1);
    assert_eq!(by_age(&pool), [3]);
}

#[test]
fn the_highest_max_costs_nothing_until_it_is_used() {
    let bytes = |max| {
        let run = || {
            let (mut pool, _) = probes(recycling(doubling(16, max)));
            fill(&mut pool, 100);
            pool
        };
        heap_meter::measure(run).1.bytes
    };
    assert_eq!(bytes(Policy::MAX_LIMIT), bytes(128));
}

#[test]
fn a_pool_without_objects_answers_every_method() {
    let (mut pool, _) = probes(doubling(0, 1).ordered(true));
    pool.release_all();
    pool.retain(|_, _| unreachable!());
    pool.par_retain(|_, _| unreachable!());
    pool.for_each_handle(|_, _| unreachable!());
    pool.for_each_parked(|_| unreachable!());
    assert_eq!((pool.flush(), pool.trim(), pool.capacity()), (0, 0, 0));
    assert_eq!((values(&pool), by_age(&pool)), (vec![], vec![]));
}

#[test]
#[allow(
    clippy::forget_non_drop,
    reason = "it must stay harmless if one gains a `Drop`"
)]
fn forgetting_an_iterator_is_harmless() {
    let (mut pool, lab) = probes(doubling(1, 4));
    fill(&mut pool, 3);
    let mut iter = pool.iter_mut();
    iter.next();
    mem::forget(iter);
    mem::forget(pool.values_mut());
    mem::forget(pool.par_values_mut());
    assert_eq!(values(&pool), [0, 1, 2]);
    drop(pool);
    assert_eq!(lab.objects(), 0);
}

#[test]
fn a_pool_is_small_however_large_its_objects() {
    assert_eq!(size_of::<Pool<Page<100_000>>>(), size_of::<Pool<Empty>>());
}
