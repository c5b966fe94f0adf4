//! Beginning a life.

use crate::support::{Call, doubling, fixed};
use crate::{by_age, fill, probes, recycling, spawn, values};

#[test]
fn a_life_runs_its_steps_in_order() {
    let (mut pool, lab) = probes(doubling(0, 1));
    let calls = lab.record(move || {
        let first = spawn(&mut pool, 7);
        pool.release(first);
        pool.spawn().unwrap();
    });
    let first = [
        Call::Build,
        Call::Reset,
        Call::Closure,
        Call::Spawn,
        Call::Despawn,
    ];
    let second = [
        Call::Reset,
        Call::Spawn,
        Call::Despawn,
        Call::Reset,
        Call::Drop,
    ];
    assert!(
        calls
            .iter()
            .map(|(call, _)| call)
            .eq(first.iter().chain(&second))
    );
}

#[test]
fn the_first_life_starts_like_every_other() {
    let (mut pool, _) = probes(fixed(1));
    for _life in 0..3 {
        let probe = pool.spawn().unwrap();
        assert_eq!((pool[probe].id, pool[probe].value), (0, 0));
        pool[probe].value = 9;
        pool.release(probe);
    }
}

#[test]
fn unused_slots_fill_lowest_first_also_after_reserve() {
    let (mut pool, _) = probes(doubling(3, 200));
    spawn(&mut pool, 0);
    pool.reserve(70).unwrap();
    for value in 1..200 {
        let probe = spawn(&mut pool, value);
        assert_eq!(pool[probe].id, value);
    }
    assert!(values(&pool).into_iter().eq(0..200));
}

#[test]
fn a_burst_numbers_its_objects_and_gives_their_handles() {
    let (mut pool, lab) = probes(doubling(1, 8));
    let mut handles = Vec::new();
    let got = pool.spawn_many(5, |number, handle, probe| {
        probe.configure(number);
        handles.push(handle);
    });
    assert_eq!((got, lab.count(Call::Spawn), pool.stats().peak), (5, 5, 5));
    assert_eq!(values(&pool), [0, 1, 2, 3, 4]);
    assert!(pool.handles().eq(handles));
}

#[test]
fn a_burst_stops_at_the_first_refusal() {
    let (mut pool, _) = probes(doubling(1, 4));
    spawn(&mut pool, 0);
    assert_eq!(pool.spawn_many(usize::MAX, |_, _, _| {}), 3);
    assert_eq!(pool.stats().refused, 1);
    assert_eq!(pool.spawn_many(0, |_, _, _| unreachable!()), 0);
    assert_eq!(pool.stats().refused, 1);
}

#[test]
fn a_burst_recycles_older_objects_but_never_its_own() {
    let (mut pool, _) = probes(recycling(fixed(4)));
    fill(&mut pool, 3);
    assert_eq!(pool.spawn_many(2, |n, _, probe| probe.configure(10 + n)), 2);
    assert_eq!(by_age(&pool), [1, 2, 10, 11]);
    assert_eq!(pool.spawn_many(9, |n, _, probe| probe.configure(20 + n)), 4);
    assert_eq!(by_age(&pool), [20, 21, 22, 23]);
    assert_eq!(pool.stats().recycled, 5);
}
