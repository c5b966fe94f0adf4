//! Growth, refusal, the counters, `reserve` and `trim`.

use pool_core::{Growth, Policy};

use super::{assert_reaches_max, hold, probes};
use crate::support::{doubling, fixed, logged};
use crate::{Guard, KIND, Pointer, elsewhere};

#[test]
fn each_growth_takes_its_steps() {
    for (policy, expected) in [
        (fixed(3), &[3][..]),
        (Policy::new().max(256), &[16, 32, 64, 128, 256]),
        (doubling(0, 5), &[0, 1, 2, 4, 5]),
        (doubling(3, 11).growth(Growth::Linear), &[3, 6, 9, 11]),
        (doubling(2, 13).growth(Growth::Step(5)), &[2, 7, 12, 13]),
        (doubling(2, 9).growth(Growth::Step(usize::MAX)), &[2, 9]),
    ] {
        let (pool, lab) = probes(policy);
        let (mut capacities, mut guards) = (vec![pool.capacity()], Vec::new());
        while let Ok(guard) = pool.acquire() {
            guards.push(guard);
            capacities.push(pool.capacity());
            assert_eq!(lab.objects(), pool.capacity());
        }
        capacities.dedup();
        assert_eq!(capacities, expected);
        assert_eq!(pool.stats().growths, expected.len() as u64 - 1);
    }
}

#[test]
fn a_full_pool_refuses_at_once_and_runs_no_user_code() {
    let (pool, lab) = probes(fixed(2));
    let pool = Pointer::new(pool);
    let _guards = hold(&pool, 2);
    assert_eq!(
        lab.record(|| pool.acquire_with(|probe| probe.configure(1))),
        []
    );
    assert_eq!(
        pool.acquire_owned().err().unwrap().to_string(),
        "pool `probes` is exhausted: 2/2 in use; release objects sooner or raise `max`",
    );
    assert_eq!((pool.stats().refused, Pointer::strong_count(&pool)), (2, 1));
}

#[test]
fn only_the_first_refusal_on_any_thread_is_logged() {
    let (pool, _) = probes(fixed(1));
    let _guard = pool.acquire();
    let refuse = || logged(|| assert!(pool.acquire().is_err()));
    assert_eq!(
        refuse(),
        ["WARN pool_core: pool `probes` is exhausted: 1/1 in use; \
          release objects sooner or raise `max` (later refusals are only counted)"],
    );
    assert!(refuse().is_empty() && elsewhere(refuse).is_empty());
}

#[test]
fn counters_tell_the_pools_story() {
    let policy = doubling(2, 7);
    let (pool, _) = probes(policy);
    assert_eq!((pool.name(), pool.policy()), ("probes", policy));
    assert_eq!(pool.stats().peak, 0);
    let mut guards = hold(&pool, 7);
    (0..5).for_each(|_| assert!(pool.acquire().is_err()));
    guards.truncate(2);
    pool.trim();
    guards.extend(hold(&pool, 1));

    assert_eq!(
        [pool.in_use(), pool.free(), pool.capacity(), pool.max()],
        [3, 1, 4, 7]
    );
    assert!(!pool.at_cap());
    assert_eq!(
        pool.stats().to_string(),
        "3/7 in use, 1 free, capacity 4, peak 7, 5 refused, 0 recycled, 3 growths",
    );
    let expected = format!(
        "{KIND} {{ name: \"probes\", stats: {:?}, .. }}",
        pool.stats()
    );
    assert_eq!(format!("{pool:?}"), expected);
}

#[test]
fn on_one_thread_peak_is_exact() {
    let (pool, _) = probes(fixed(100));
    for (held, peak) in [(1, 1), (1, 1), (3, 3), (2, 3), (40, 40), (20, 40), (41, 41)] {
        hold(&pool, held);
        assert_eq!(pool.stats().peak, peak);
    }
}

#[test]
fn reserve_builds_until_enough_are_parked() {
    let (pool, lab) = probes(doubling(4, 20));
    hold(&pool, 4);
    let _guards = hold(&pool, 3);
    for (count, free) in [
        (0, 1),
        (1, 1),
        (2, 2),
        (9, 9),
        (5, 9),
        (18, 17),
        (usize::MAX, 17),
    ] {
        assert_eq!(pool.reserve(count), Ok(()));
        assert_eq!((pool.free(), lab.objects()), (free, free + 3));
    }
    assert_eq!((pool.stats().growths, pool.stats().refused), (0, 0));
}

#[test]
fn reserve_refills_the_places_of_detached_objects() {
    let (pool, lab) = probes(fixed(3));
    hold(&pool, 2)
        .into_iter()
        .for_each(|guard| drop(Guard::detach(guard)));
    pool.reserve(3).unwrap();
    assert_eq!((pool.capacity(), lab.objects()), (3, 3));
}

#[test]
fn trim_stops_at_prewarm_or_at_what_is_held() {
    let (pool, lab) = probes(doubling(3, 40));
    let mut guards = hold(&pool, 40);
    for (held, dropped, capacity) in [(40, 0, 40), (5, 35, 5), (1, 2, 3), (0, 0, 3)] {
        guards.truncate(held);
        assert_eq!(pool.trim(), dropped);
        assert_eq!((pool.capacity(), lab.objects()), (capacity, capacity));
    }
    assert_reaches_max(&pool, &lab);
}

#[test]
fn trim_to_stops_at_its_capacity_on_either_side_of_prewarm() {
    let (pool, lab) = probes(doubling(8, 40));
    let mut guards = hold(&pool, 40);
    for (held, target, dropped, capacity) in [
        (2, usize::MAX, 0, 40),
        (2, 20, 20, 20),
        (2, 5, 15, 5),
        (2, 0, 3, 2),
        (0, 0, 2, 0),
    ] {
        guards.truncate(held);
        assert_eq!(pool.trim_to(target), dropped);
        assert_eq!((pool.capacity(), lab.objects()), (capacity, capacity));
    }
    assert_eq!((pool.trim(), pool.capacity()), (0, 0));
    assert_reaches_max(&pool, &lab);
}

#[test]
fn trim_to_gives_up_vacant_places_first() {
    let (pool, lab) = probes(doubling(4, 8));
    drop(Guard::detach(pool.acquire().unwrap()));
    assert_eq!(pool.trim_to(2), 1);
    assert_eq!((pool.capacity(), lab.objects()), (2, 2));
}

#[test]
fn a_fixed_pool_is_never_trimmed() {
    let (pool, lab) = probes(fixed(4));
    assert_eq!((pool.trim_to(0), pool.capacity(), lab.objects()), (0, 4, 4));
}
