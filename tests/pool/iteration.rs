//! Visiting the live objects.

use std::fmt::Debug;
use std::iter::FusedIterator;

use pool_core::Pool;

use crate::support::{Probe, doubling, fixed};
use crate::{Handle, by_age, fill, probes, recycling, spawn, values};

/// Takes `head` items from each end, and the rest with `fold`, as `for_each` and `sum` do.
#[track_caller]
fn assert_yields<I>(mut iter: I, head: usize, id: impl Fn(I::Item) -> usize, expected: &[usize])
where
    I: DoubleEndedIterator + ExactSizeIterator + FusedIterator + Debug,
{
    let (mut ids, mut last_ids) = (Vec::new(), Vec::new());
    for taken in 0..head {
        let left = expected.len().saturating_sub(2 * taken);
        assert_eq!(iter.size_hint(), (left, Some(left)));
        ids.extend(iter.next().map(&id));
        last_ids.extend(iter.next_back().map(&id));
    }
    iter.for_each(|item| ids.push(id(item)));
    ids.extend(last_ids.iter().rev());
    assert_eq!(ids, expected);
}

#[test]
fn every_iterator_yields_the_live_objects_in_slot_order() {
    let layouts: [fn(usize) -> bool; 5] = [
        |_| false,
        |slot| slot < 130,
        |slot| slot < 300 && slot % 3 == 1,
        |slot| (60..200).contains(&slot) || (4090..4230).contains(&slot),
        |slot| [0, 63, 64, 4095, 8192, 8299].contains(&slot),
    ];
    for is_live in layouts {
        let live = Vec::from_iter((0..8300).filter(|&slot| is_live(slot)));
        let used = live.last().map_or(0, |last| last + 1);
        let (mut pool, _) = probes(fixed(used + 70));
        let handles = fill(&mut pool, used);
        pool.retain(|_, probe| is_live(probe.id));

        let pair = |handle: Handle, probe: &Probe| {
            assert_eq!(handle, handles[probe.id]);
            probe.visit()
        };
        let slot_of = |handle| live[live.iter().position(|&s| handles[s] == handle).unwrap()];
        for head in [0, 1, 4, 64, 65, live.len() + 2] {
            assert_yields(pool.iter(), head, |(h, probe)| pair(h, probe), &live);
            assert_yields(pool.iter_mut(), head, |(h, probe)| pair(h, probe), &live);
            assert_yields(pool.values(), head, Probe::visit, &live);
            assert_yields(pool.values_mut(), head, |probe| probe.visit(), &live);
            assert_yields(pool.handles(), head, slot_of, &live);
        }
    }
}

#[test]
fn a_borrowed_pool_works_in_a_for_loop() {
    let (mut pool, _) = probes(fixed(4));
    let handles = fill(&mut pool, 3);
    for (_, probe) in &mut pool {
        probe.value *= 2;
    }
    let pairs = (&pool).into_iter().map(|(h, probe)| (h, probe.value));
    assert!(pairs.eq(handles.into_iter().zip([0, 2, 4])));
}

#[test]
fn shared_iterators_clone_midway_and_print_their_length() {
    #[track_caller]
    fn check(mut iter: impl Iterator + Clone + Debug, name: &str) {
        iter.next();
        assert_eq!(format!("{iter:?}"), format!("{name} {{ len: 2, .. }}"));
        assert_eq!((iter.clone().count(), iter.count()), (2, 2));
    }

    let (mut pool, _) = probes(fixed(4).ordered(true));
    fill(&mut pool, 3);
    check(pool.iter(), "Iter");
    check(pool.values(), "Values");
    check(pool.handles(), "Handles");
    check(pool.oldest_first().unwrap(), "OldestFirst");
}

#[test]
fn oldest_first_needs_an_ordered_pool() {
    assert!(probes(fixed(1)).0.oldest_first().is_none());
    assert_eq!(by_age(&probes(fixed(1).ordered(true)).0), []);
    assert_eq!(by_age(&probes(recycling(fixed(1))).0), []);
}

#[test]
fn oldest_first_runs_from_both_ends_and_meets_once() {
    let (mut pool, _) = probes(doubling(1, 8).ordered(true));
    let old = fill(&mut pool, 5);
    for oldest_middle_newest in [0, 2, 4] {
        pool.release(old[oldest_middle_newest]);
    }
    let new = [5, 6].map(|value| spawn(&mut pool, value));
    assert_eq!(by_age(&pool), [1, 3, 5, 6]);

    let mut ages = pool.oldest_first().unwrap().map(|(handle, _)| handle);
    assert_eq!((ages.len(), ages.next_back()), (4, Some(new[1])));
    assert_eq!((ages.len(), ages.next()), (3, Some(old[1])));
    assert_eq!((ages.len(), ages.next_back()), (2, Some(new[0])));
    assert_eq!((ages.len(), ages.next_back()), (1, Some(old[3])));
    assert_eq!((ages.len(), ages.next(), ages.next_back()), (0, None, None));
}

/// The values that `for_each_handle` visits, when `update` runs at each visit.
fn visits(pool: &mut Pool<Probe>, mut update: impl FnMut(&mut Pool<Probe>, Handle)) -> Vec<usize> {
    let mut visited = Vec::new();
    pool.for_each_handle(|pool, handle| {
        visited.push(pool[handle].visit());
        update(pool, handle);
    });
    visited
}

#[test]
fn for_each_handle_skips_what_was_released_and_what_is_new() {
    let (mut pool, _) = probes(doubling(1, 400));
    let old = fill(&mut pool, 130);
    let visited = visits(&mut pool, |pool, handle| {
        // The first new probe takes the slot of a sibling that is yet to be visited.
        pool.release(old[pool[handle].value + 1]);
        _ = pool.spawn_many(3, |_, _, probe| probe.configure(999));
    });
    assert_eq!(visited, Vec::from_iter((0..130).step_by(2)));
    assert_eq!(pool.in_use(), 65 * 4);
}

#[test]
fn for_each_handle_skips_what_was_recycled() {
    let (mut pool, _) = probes(recycling(fixed(4)));
    fill(&mut pool, 4);
    let visited = visits(&mut pool, |pool, _| {
        _ = pool.spawn_many(2, |_, _, probe| probe.configure(9));
    });
    assert_eq!(visited, [0, 2]);
}

#[test]
fn for_each_handle_nests() {
    let (mut pool, _) = probes(fixed(4));
    fill(&mut pool, 2);
    let mut inner = Vec::new();
    let outer = visits(&mut pool, |pool, _| {
        spawn(pool, 9);
        inner.push(visits(pool, |_, _| {}));
    });
    assert_eq!(outer, [0, 1]);
    assert_eq!(inner, [vec![0, 1, 9], vec![0, 1, 9, 9]]);
}

#[test]
fn for_each_handle_survives_a_pool_that_shrinks_and_regrows() {
    for regrowth in [0, 200] {
        let (mut pool, _) = probes(doubling(0, 200));
        fill(&mut pool, 200);
        let visited = visits(&mut pool, |pool, _| {
            pool.release_all();
            pool.trim();
            fill(pool, regrowth);
        });
        assert_eq!(visited, [0]);
    }
}

#[test]
fn the_same_calls_give_the_same_order() {
    let run = || {
        let (mut pool, _) = probes(doubling(2, 300));
        for round in 1..6 {
            fill(&mut pool, 50);
            pool.retain(|_, probe| probe.value % (round + 1) != 0);
        }
        values(&pool)
    };
    assert_eq!(run(), run());
}

/// `.ci/portability` expects the same of wasm32.
#[test]
fn slots_are_reused_in_one_order_on_every_target() {
    let (mut pool, _) = probes(fixed(64));
    let handles = fill(&mut pool, 64);
    for slot in [0, 1, 40] {
        pool.release(handles[slot]);
    }
    _ = pool.spawn_many(3, |number, _, probe| probe.configure(100 + number));
    assert_eq!([0, 1, 40].map(|slot| values(&pool)[slot]), [102, 101, 100]);
}

/// A shared walk cannot take recent releases out of the bitmap, and `fold` has loops of its own.
#[test]
fn walks_agree_wherever_they_switch_from_next_to_fold() {
    for released in [0, 1, 5, 255, 256, 257, 600] {
        let (mut pool, _) = probes(fixed(700));
        let handles = fill(&mut pool, 700);
        (0..released).for_each(|n| assert!(pool.release(handles[n * 37 % 700])));
        let expected = Vec::from_iter((0..700).filter(|&slot| pool.contains(handles[slot])));
        for stepped in [0, 1, 63, 64, 65] {
            let mut walk = pool.values();
            let mut seen = Vec::from_iter((0..stepped).map(|_| walk.next().unwrap().visit()));
            assert_eq!(walk.len(), expected.len() - stepped);
            walk.for_each(|probe| seen.push(probe.visit()));
            assert_eq!(seen, expected);
        }
    }
}
