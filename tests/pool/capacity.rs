//! Building, visiting and dropping parked objects.

use crate::support::{Call, doubling, fixed};
use crate::{by_age, fill, probes, spawn, values};

#[test]
fn reserve_builds_until_enough_are_parked() {
    let (mut pool, lab) = probes(doubling(4, 20));
    fill(&mut pool, 3);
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
    assert_eq!(lab.count(Call::Reset), 20);
    assert_eq!((pool.stats().growths, pool.stats().refused), (0, 0));
}

#[test]
fn trim_stops_at_prewarm() {
    let (mut pool, lab) = probes(doubling(3, 20));
    fill(&mut pool, 20);
    assert_eq!(pool.trim(), 0);
    pool.release_all();
    assert_eq!((pool.trim(), pool.trim()), (17, 0));
    assert_eq!((pool.capacity(), pool.free(), lab.objects()), (3, 3, 3));
    assert_eq!(probes(fixed(300)).0.trim(), 0);
}

#[test]
fn trim_stops_at_the_highest_live_slot() {
    for highest in [0, 62, 63, 64, 127, 4095, 4096] {
        let (mut pool, lab) = probes(doubling(0, highest + 100).ordered(true));
        pool.reserve(usize::MAX).unwrap();
        fill(&mut pool, highest + 50);
        pool.retain(|_, probe| probe.id == highest);
        assert_eq!(pool.trim(), 99);
        assert_eq!((pool.free(), lab.objects()), (highest, highest + 1));
        assert_eq!(
            (values(&pool), by_age(&pool)),
            (vec![highest], vec![highest])
        );

        assert_eq!(pool.spawn_many(usize::MAX, |_, _, _| {}), highest + 99);
        assert_eq!(pool.values().count(), highest + 100);
    }
}

#[test]
fn trim_with_hands_the_objects_over_highest_first() {
    let (mut pool, lab) = probes(doubling(1, 4));
    fill(&mut pool, 4);
    pool.release_all();
    let mut taken = Vec::new();
    assert_eq!(pool.trim_with(|probe| taken.push(probe)), 3);
    assert!(
        taken
            .iter()
            .map(|probe| (probe.id, probe.value))
            .eq([(3, 0), (2, 0), (1, 0)])
    );
    assert_eq!((pool.capacity(), lab.count(Call::Drop)), (1, 0));
}

#[test]
fn for_each_parked_visits_then_resets_the_used_and_the_unused() {
    let (mut pool, lab) = probes(fixed(4));
    let handles = fill(&mut pool, 3);
    pool.release(handles[1]);
    assert_eq!(
        lab.record(|| pool.for_each_parked(|probe| probe.configure(9))),
        [
            (Call::Closure, 1),
            (Call::Reset, 1),
            (Call::Closure, 3),
            (Call::Reset, 3)
        ],
    );
    spawn(&mut pool, 5);
    pool.spawn().unwrap();
    assert_eq!(values(&pool), [0, 5, 2, 0]);
    assert_eq!(lab.count(Call::Build), 4);
}
