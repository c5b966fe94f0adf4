//! Extreme types and sizes.

use std::fmt::Debug;
use std::{mem, ptr};

use pool_core::{Policy, Pool, Poolable};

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

#[test]
fn a_large_object_fits_a_default_threads_stack_in_debug_builds() {
    struct Large([u8; 512 << 10]);
    impl Poolable for Large {
        fn reset(&mut self) {
            self.0[0] = 1;
        }
    }
    let work = || {
        let mut pool = Pool::from_fn("large", doubling(1, 4), || Large([0; 512 << 10])).unwrap();
        _ = pool.spawn_many(3, |_, _, large| assert_eq!(large.0[0], 1));
        pool.release_all();
        pool.trim()
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(work);
    assert_eq!(thread.unwrap().join().unwrap(), 3);
}

/// Their stamps lie in an array of their own, so they take other paths through the storage.
#[test]
fn padded_types_work_through_every_walk() {
    #[derive(Clone, Default, Poolable)]
    struct Holds<V: Default>(#[reset] V);

    fn check<V: Copy + Default + Send + Sync + PartialEq + Debug>(value: fn(u8) -> V) {
        let mut pool: Pool<Holds<V>> = Pool::new("any", doubling(1, 250).ordered(true)).unwrap();
        _ = pool.spawn_many(250, |number, _, object| object.0 = value(number as u8));
        let snapshot = pool.snapshot();
        pool.retain(|handle, object| object.0 == value(handle.slot() as u8) && handle.slot() != 70);
        pool.par_retain(|handle, object| {
            object.0 == value(handle.slot() as u8) && handle.slot() < 200
        });
        let handles = Vec::from_iter(pool.handles());
        let [first, last] = pool.get_disjoint_mut([handles[0], handles[198]]).unwrap();
        assert_eq!((first.0, last.0), (value(0), value(199)));
        assert_eq!((pool.trim(), pool.iter_mut().count()), (50, 199));
        pool.release(handles[3]);
        pool.for_each_parked(|object| assert_eq!(object.0, V::default()));
        pool.iter()
            .for_each(|(handle, object)| assert_eq!(object.0, value(handle.slot() as u8)));

        pool.restore(&snapshot).unwrap();
        let oldest_first = pool.oldest_first().unwrap();
        assert!(
            oldest_first
                .map(|(_, object)| object.0)
                .eq((0..250).map(value))
        );
    }

    check(|number| number);
    check(|number| [number; 12]);
    check(|number| glam::Vec4::splat(number.into()));
}
