//! Ending lives at once.

use pool_core::Pool;

use crate::support::{Call, doubling, fixed};
use crate::{by_age, fill, probes, spawn, values};

#[test]
fn release_runs_the_hook_then_the_reset() {
    let (mut pool, lab) = probes(fixed(3));
    let handles = fill(&mut pool, 3);
    let calls = lab.record(|| assert!(pool.release(handles[1])));
    assert_eq!(calls, [(Call::Despawn, 1), (Call::Reset, 1)]);
    assert_eq!(values(&pool), [0, 2]);
}

#[test]
fn releasing_a_stale_or_foreign_handle_is_harmless() {
    let (mut pool, lab) = probes(fixed(1));
    let foreign = spawn(&mut probes(fixed(1)).0, 0);
    let stale = spawn(&mut pool, 1);
    pool.release(stale);
    assert_eq!(lab.record(|| assert!(!pool.release(stale))), []);
    assert_eq!(pool.free(), 1);

    spawn(&mut pool, 2);
    assert!(!pool.release(stale) && !pool.release(foreign));
    assert_eq!(values(&pool), [2]);
}

#[test]
fn release_all_ends_every_life_in_slot_order() {
    let (mut pool, lab) = probes(fixed(200).ordered(true));
    let handles = fill(&mut pool, 150);
    let expected = (0..150).flat_map(|id| [(Call::Despawn, id), (Call::Reset, id)]);
    assert_eq!(lab.record(|| pool.release_all()), Vec::from_iter(expected));
    assert_eq!(
        (pool.in_use(), pool.free(), by_age(&pool)),
        (0, 200, vec![])
    );

    fill(&mut pool, 200);
    assert!(!handles.iter().any(|&old| pool.contains(old)));
}

#[test]
fn release_all_with_shows_each_object_before_its_hook() {
    let (mut pool, lab) = probes(fixed(3));
    let handles = fill(&mut pool, 3);
    pool.release(handles[1]);
    let mut seen = Vec::new();
    pool.release_all_with(|handle, probe| seen.push((handle, probe.visit())));
    assert_eq!(seen, [(handles[0], 0), (handles[2], 2)]);
    assert_eq!((pool.in_use(), lab.count(Call::Despawn)), (0, 3));
}

#[test]
fn a_shrinking_population_leaves_the_high_slots_to_trim() {
    let mut pool: Pool<Vec<u8>> = Pool::new("puffs", doubling(0, 1024)).unwrap();
    let lives = |number: usize, _, puff: &mut Vec<u8>| puff.resize(number % 5, 0);
    _ = pool.spawn_many(1024, lives);
    for _frame in 0..20 {
        pool.retain(|_, puff| puff.pop().is_some());
        _ = pool.spawn_many(20, lives);
    }
    pool.trim();
    assert!(pool.capacity() <= 128, "{}", pool.stats());
}

#[test]
fn retain_visits_each_live_object_once_and_releases_the_done() {
    for ordered in [false, true] {
        let (mut pool, lab) = probes(fixed(300).ordered(ordered));
        let handles = fill(&mut pool, 260);
        let mut live = Vec::from_iter(0..260);
        // The first pass meets a packed pool, and the others ever more gaps.
        for divisor in [64, 7, 3, 2, 1] {
            let mut visited = Vec::new();
            pool.retain(|handle, probe| {
                assert_eq!(handle, handles[probe.id]);
                visited.push(probe.visit());
                probe.value % divisor != 0
            });
            assert_eq!(visited, live);
            live.retain(|value| value % divisor != 0);
            assert_eq!(values(&pool), live);
            assert_eq!(lab.count(Call::Despawn), 260 - live.len());
            assert_eq!(pool.free(), 300 - live.len());
            assert!(!ordered || by_age(&pool) == live);
        }
    }
}

#[test]
fn retain_keeps_what_its_closure_changed() {
    let mut pool: Pool<String> = Pool::new("names", fixed(1)).unwrap();
    let name = pool.spawn().unwrap();
    pool.retain(|_, name| {
        name.push('a');
        true
    });
    assert_eq!(pool[name], "a");
}

#[test]
fn dropping_a_pool_ends_its_lives_then_drops_each_object_once() {
    let (mut pool, lab) = probes(doubling(4, 8));
    let handles = fill(&mut pool, 3);
    pool.release(handles[1]);
    let calls = lab.record(|| drop(pool));
    let ends = [0, 2].map(|id| [(Call::Despawn, id), (Call::Reset, id)]);
    assert_eq!(calls[..4], ends.concat());
    assert_eq!(calls[4..], [0, 1, 2, 3].map(|id| (Call::Drop, id)));
}

#[test]
fn the_wave_after_release_all_fills_the_lowest_slots() {
    let (mut pool, _) = probes(fixed(200));
    let handles = fill(&mut pool, 200);
    for slot in [199, 70, 130] {
        pool.release(handles[slot]);
    }
    pool.release_all();
    fill(&mut pool, 100);
    assert!(pool.values().map(|probe| probe.id).eq(0..100));
}

#[test]
fn detach_hands_over_the_object_untouched_and_parks_a_replacement() {
    let (mut pool, lab) = probes(fixed(2));
    let handles = fill(&mut pool, 2);
    pool.release_later(handles[1]);
    let mut object = None;
    let calls = lab.record(|| object = pool.detach(handles[1]));
    assert_eq!(calls, [(Call::Build, 2), (Call::Reset, 2)]);
    assert_eq!(object.map(|probe| (probe.id, probe.visit())), Some((1, 1)));

    assert!(lab.record(|| pool.detach(handles[1])).is_empty());
    assert_eq!((pool.in_use(), pool.capacity(), pool.built()), (1, 2, 3));
    let next = spawn(&mut pool, 7);
    assert_eq!((pool[next].id, pool.flush()), (2, 0));
}

#[test]
fn an_object_stays_live_if_its_replacement_cannot_be_built() {
    let (mut pool, lab) = probes(fixed(1));
    let handle = spawn(&mut pool, 7);
    for call in [Call::Build, Call::Reset] {
        lab.panic_in(call, || pool.detach(handle));
        assert_eq!((pool[handle].visit(), lab.objects()), (7, 1));
    }
}
