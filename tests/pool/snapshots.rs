//! Taking and restoring snapshots. The stored form is tested in `tests/saves`.

use std::hash::{BuildHasher, RandomState};

use heap_meter::measure;
use pool_core::{Error, Policy, Pool, PoolHandle, Poolable, Snapshot};

use crate::support::{Call, Enemy, doubling, fixed};
use crate::{by_age, fill, probes, recycling, spawn, values};

#[test]
fn no_hook_runs_and_only_displaced_objects_are_reset() {
    let (mut pool, lab) = probes(fixed(4));
    let handles = fill(&mut pool, 3);
    pool.release(handles[1]);
    let mut snapshot = Snapshot::default();
    let mut calls = lab.record(|| pool.snapshot_into(&mut snapshot));
    fill(&mut pool, 2);
    pool.release(handles[0]);

    calls.extend(lab.record(|| pool.restore(&snapshot).unwrap()));
    calls.extend(lab.record(|| drop(snapshot)));
    calls.retain(|&(call, _)| call != Call::Closure);
    assert_eq!(calls, [(Call::Reset, 1), (Call::Reset, 3)]);
    assert_eq!(values(&pool), [0, 2]);
}

#[test]
fn a_displaced_object_is_reset_from_the_template() {
    let mut ogres = Pool::from_template("ogres", fixed(1), Enemy::new(90, 5)).unwrap();
    ogres.spawn_with(|ogre| ogre.health = 1).unwrap();
    ogres.restore(&Snapshot::default()).unwrap();
    let ogre = ogres.spawn().unwrap();
    assert_eq!(ogres[ogre], Enemy::new(90, 5));
}

#[test]
fn a_later_handle_is_issued_again_only_with_a_stable_id() {
    for policy in [fixed(2), fixed(2).stable_id(1)] {
        let (mut pool, _) = probes(policy);
        spawn(&mut pool, 0);
        let snapshot = pool.snapshot();
        let first_time = spawn(&mut pool, 1);
        pool.restore(&snapshot).unwrap();
        assert!(!pool.contains(first_time));
        let second_time = spawn(&mut pool, 2);
        assert_eq!(first_time.slot(), second_time.slot());
        assert_eq!(first_time == second_time, policy.get_stable_id().is_some());
    }
}

#[test]
fn the_default_snapshot_makes_any_pool_as_new() {
    let policy = recycling(doubling(1, 8)).stable_id(2);
    let (mut used, _) = probes(policy);
    let handles = fill(&mut used, 20);
    used.release_later(handles[19]);
    used.restore(&Snapshot::default()).unwrap();
    assert!(used.is_empty());
    assert_eq!(fill(&mut used, 9), fill(&mut probes(policy).0, 9));
    assert_eq!((used.flush(), used.stats().recycled), (0, 13));
}

#[test]
fn a_snapshot_that_does_not_suit_is_an_error_and_changes_nothing() {
    let small = fixed(3).stable_id(1);
    for (from, to, reason) in [
        (
            fixed(4),
            fixed(4),
            "is of another pool; restore it there, serialise it first, or give both pools the same `stable_id`",
        ),
        (
            fixed(4),
            small,
            "is of another pool; restore it there, serialise it first, or give both pools the same `stable_id`",
        ),
        (
            fixed(4).stable_id(2),
            small,
            "is of a pool with `stable_id` 2, and this pool has `stable_id` 1; restore it to a pool with that id",
        ),
        (
            fixed(4).stable_id(2),
            fixed(4),
            "is of a pool with `stable_id` 2, and this pool has no id; restore it to a pool with that id",
        ),
        (
            fixed(4).stable_id(1),
            small,
            "has a live object in slot 3, and `max` is 3; raise `max` to at least 4",
        ),
    ] {
        let (mut source, _) = probes(from);
        fill(&mut source, 4);
        let snapshot = source.snapshot();
        let (mut pool, lab) = probes(to);
        let handle = spawn(&mut pool, 7);
        let calls = lab.record(|| {
            let error = pool.restore(&snapshot).unwrap_err();
            assert!(matches!(error, Error::InvalidSnapshot { .. }));
            assert_eq!(
                error.to_string(),
                format!("cannot restore `probes`: the snapshot {reason}")
            );
        });
        assert_eq!((calls, pool[handle].value, pool.len()), (vec![], 7, 1));
    }
}

#[test]
fn a_save_outlives_changes_of_policy() {
    let (mut source, _) = probes(doubling(0, 100).stable_id(1));
    let handles = fill(&mut source, 100);
    source.release(handles[0]);
    spawn(&mut source, 100);
    source.retain(|handle, _| handle.slot() < 3);
    source.release(handles[1]);
    // Fewer slots than the source had used, and an order that it did not keep.
    let (mut pool, _) = probes(recycling(fixed(4)).stable_id(1));
    pool.restore(&source.snapshot()).unwrap();
    assert_eq!(by_age(&pool), [2, 100]);
    fill(&mut pool, 3);
    assert_eq!(by_age(&pool), [100, 0, 1, 2]);
}

#[test]
fn the_peak_follows_the_lives_of_a_loaded_pool() {
    let policy = fixed(100).stable_id(1);
    let (mut source, _) = probes(policy);
    fill(&mut source, 100);
    source.retain(|_, probe| probe.value == 99);
    let (mut pool, _) = probes(policy);
    pool.restore(&source.snapshot()).unwrap();
    for live in 1..30 {
        assert_eq!(pool.stats().peak, live);
        spawn(&mut pool, 0);
    }
}

#[test]
fn a_snapshot_that_a_panic_interrupted_is_refused_until_it_is_taken_again() {
    let (mut pool, lab) = probes(fixed(3));
    fill(&mut pool, 3);
    let mut snapshot = pool.snapshot();
    lab.panic_in(Call::Closure, || pool.snapshot_into(&mut snapshot));
    let error = pool.restore(&snapshot).unwrap_err().to_string();
    assert!(
        error.ends_with("take it again") && snapshot.is_empty(),
        "{error}"
    );
    assert_eq!(values(&pool), [0, 1, 2]);
}

#[derive(Debug, Default, PartialEq, Eq, Hash, Poolable)]
#[poolable(clone)]
struct Note {
    #[reset]
    text: String,
}

fn notes(policy: Policy, count: usize) -> Pool<Note> {
    let mut pool: Pool<Note> = Pool::new("notes", policy).unwrap();
    _ = pool.spawn_many(count, |_, _, note| note.text.push_str("a line"));
    pool
}

#[test]
fn warm_calls_allocate_nothing_as_the_pool_empties_and_refills() {
    for policy in [fixed(300), recycling(fixed(300)).stable_id(1)] {
        let mut pool = notes(policy, 300);
        let full = pool.snapshot();
        let (mut snapshot, mut copy) = (pool.snapshot(), full.clone());
        let ((), usage) = measure(|| {
            for step in [2, 7, 300] {
                pool.retain(|handle, _| handle.slot() % step == step - 1);
                pool.handles()
                    .for_each(|handle| _ = pool.release_later(handle));
                pool.snapshot_into(&mut snapshot);
                pool.restore(&full).unwrap();
                pool.restore(&snapshot).unwrap();
                assert_eq!(pool.flush(), 300 / step);
                pool.restore(&full).unwrap();
                pool.snapshot_into(&mut snapshot);
                copy.clone_from(&snapshot);
            }
        });
        assert_eq!((usage.allocations, &copy), (0, &full));
    }
}

#[test]
fn a_life_keeps_its_buffers_however_others_come_and_go() {
    #[derive(PartialEq, Poolable)]
    #[poolable(default, clone)]
    enum Job {
        #[reset]
        Rest,
        Haul(String),
    }

    let mut jobs: Pool<Job> = Pool::new("jobs", fixed(200)).unwrap();
    _ = jobs.spawn_many(200, |n, _, job| {
        if n % 2 == 1 {
            *job = Job::Haul("logs".into());
        }
    });
    let (mut snapshot, mut copy) = (jobs.snapshot(), jobs.snapshot());
    let ((), usage) = measure(|| {
        for step in [200, 2, 6, 50] {
            jobs.retain(|handle, _| handle.slot() % step != 0);
            for refill in [0, 3, 200] {
                _ = jobs.spawn_many(refill.min(jobs.free()), |_, _, _| {});
                jobs.snapshot_into(&mut snapshot);
                copy.clone_from(&snapshot);
                assert!(copy.iter().eq(jobs.iter()));
            }
        }
    });
    assert_eq!(usage.allocations, 0);
}

#[test]
fn plain_objects_fill_the_free_slots_of_a_snapshot_without_allocating() {
    let mut pool = Pool::from_template("ogres", fixed(300), Enemy::new(90, 5)).unwrap();
    _ = pool.spawn_many(300, |_, _, _| {});
    let mut handles = Vec::from_iter(pool.handles());
    fastrand::Rng::with_seed(1).shuffle(&mut handles[..299]);
    handles[..150].iter().for_each(|&it| _ = pool.release(it));
    let mut snapshot = pool.snapshot();
    let ((), usage) = measure(|| {
        for health in 0..150 {
            pool.spawn_with(|ogre| ogre.health = health).unwrap();
            pool.snapshot_into(&mut snapshot);
            assert!(snapshot.iter().eq(pool.iter()));
        }
    });
    assert_eq!(usage.allocations, 0);
}

#[test]
fn a_warm_snapshot_of_plain_objects_allocates_nothing_wherever_the_lives_are() {
    let mut pool = Pool::from_template("ogres", fixed(200), Enemy::new(90, 5)).unwrap();
    let mut snapshot = Snapshot::default();
    let allocations = [0..100, 100..150, 150..200, 120..200].map(|slots| {
        pool.release_all();
        _ = pool.spawn_many(slots.end, |_, _, _| {});
        pool.retain(|handle, _| slots.contains(&handle.slot()));
        measure(|| pool.snapshot_into(&mut snapshot)).1.allocations
    });
    assert_eq!(allocations[3], 0);
}

#[test]
fn each_plain_copy_is_a_clone_of_its_own_life() {
    #[derive(Default, Poolable)]
    struct Body(#[keep] usize);

    impl Clone for Body {
        fn clone(&self) -> Self {
            Self(self.0)
        }

        fn clone_from(&mut self, _: &Self) {}
    }

    let mut pool: Pool<Body> = Pool::new("bodies", fixed(6)).unwrap();
    _ = pool.spawn_many(6, |id, _, body| body.0 = id);
    pool.retain(|_, body| body.0 >= 3);
    assert!(pool.snapshot().iter().map(|life| life.1.0).eq(3..6));
}

#[test]
fn a_sparse_pool_of_large_objects_has_a_small_snapshot() {
    let mut pool = Pool::from_fn("pages", fixed(1000), || [const { String::new() }; 200]).unwrap();
    _ = pool.spawn_many(1000, |_, _, _| {});
    pool.retain(|handle, _| handle.slot() % 100 == 99);
    let bytes = measure(|| pool.snapshot()).1.bytes;
    assert!(bytes < 25 * size_of::<[String; 200]>() as isize, "{bytes}");
}

#[test]
fn a_mapped_snapshot_keeps_all_but_the_objects() {
    let policy = recycling(fixed(6)).stable_id(1);
    let mut old = notes(policy, 8);
    let mut snapshot = old.snapshot();
    let handles = Vec::from_iter(old.handles());
    _ = (old.release(handles[5]), old.release(handles[1]));
    old.spawn_with(|note| note.text.push_str("newest")).unwrap();
    old.release(handles[0]);
    old.release_later(handles[3]);
    old.snapshot_into(&mut snapshot);

    let mut new: Pool<String> = Pool::new("lines", policy).unwrap();
    new.restore(&snapshot.map(|note| note.text)).unwrap();
    assert_eq!((old.flush(), new.flush()), (1, 1));
    for _ in 0..8 {
        let (notes, lines) = (old.oldest_first().unwrap(), new.oldest_first().unwrap());
        let notes = notes.map(|(handle, note)| (handle.to_bits(), &note.text));
        assert!(notes.eq(lines.map(|(handle, line)| (handle.to_bits(), line))));
        _ = (old.spawn(), new.spawn());
    }
}

#[test]
fn a_snapshots_size_follows_the_slots_in_use_not_the_capacity() {
    let bytes = |policy: Policy| {
        let pool = notes(policy.ordered(true), 10);
        measure(|| pool.snapshot()).1.bytes
    };
    assert_eq!(bytes(fixed(10)), bytes(fixed(100_000)));
}

#[test]
fn equality_and_hash_see_the_lives_and_the_future_but_no_spare_object() {
    type Change = fn(&mut Pool<Note>, [PoolHandle<Note>; 3]);
    let policy = fixed(4).stable_id(1);
    let changes: [Change; 6] = [
        |_, _| {},
        |pool, [a, ..]| pool[a].text.push('!'),
        |pool, [a, ..]| _ = pool.release_later(a),
        |pool, [a, b, _]| _ = (pool.release(a), pool.release(b)),
        |pool, [a, b, _]| _ = (pool.release(b), pool.release(a)),
        |pool, _| _ = pool.spawn().map(|passing| pool.release(passing)),
    ];
    let take = |change: usize, mut snapshot| {
        let mut pool = notes(policy, 3);
        let handles = Vec::from_iter(pool.handles()).try_into().unwrap();
        changes[change](&mut pool, handles);
        pool.snapshot_into(&mut snapshot);
        snapshot
    };
    let hasher = RandomState::new();
    for i in 0..changes.len() {
        for j in 0..changes.len() {
            let a = take(i, Snapshot::default());
            let b = take(j, notes(fixed(9), 9).snapshot());
            assert_eq!(a == b, i == j, "{a:?}");
            assert_eq!(hasher.hash_one(&a) == hasher.hash_one(&b), i == j);
            assert_eq!((&b.clone(), b.iter().len()), (&b, b.len()));
        }
    }
}
