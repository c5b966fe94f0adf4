//! `SideTable`, against a sorted map.

use std::collections::BTreeMap;

use heap_meter::measure;
use pool_core::SideTable;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::random::seeded;
use crate::support::{Probe, fixed, inject_panic, panicked};
use crate::{Handle, fill, probes, recycling, spawn};

/// Three lives of each of four slots.
fn handles() -> Vec<Handle> {
    let (mut pool, _) = probes(fixed(4));
    let wave = |_| {
        pool.release_all();
        fill(&mut pool, 4)
    };
    Vec::from_iter((0..3).flat_map(wave))
}

/// Those, and some whose slots are far beyond a table's array.
fn near_and_far() -> Vec<Handle> {
    let mut handles = handles();
    let moved = |at: usize, by: u128| Handle::from_bits(handles[at].to_bits() + by).unwrap();
    handles.extend([
        moved(0, 1040),
        moved(4, 1040),
        moved(1, 1 << 30),
        moved(5, 1 << 30),
    ]);
    handles
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_table_matches_the_model(script in vec((0..12_u8, 0..16_usize), 0..60), ends: u64) {
        let handles = near_and_far();
        let (mut table, mut copy) = (SideTable::new(), SideTable::default());
        let mut model = BTreeMap::<(usize, Handle), usize>::new();
        for (value, (kind, pick)) in script.into_iter().enumerate() {
            let (handle, slot) = (handles[pick], handles[pick].slot());
            let own = model.get(&(slot, handle)).copied();
            assert_eq!((table.get(handle).copied(), table.contains(handle)), (own, own.is_some()));
            assert_eq!(table.get_mut(handle).copied(), own);
            match kind {
                0..=7 => {
                    let earlier = model.keys().copied().rfind(|key| key.0 == slot && key.1 <= handle);
                    assert_eq!(table.insert(handle, value), earlier.and_then(|key| model.remove(&key)));
                    model.insert((slot, handle), value);
                }
                8 => assert_eq!(table.remove(handle), model.remove(&(slot, handle))),
                9 => {
                    let mut visited = Vec::new();
                    table.retain(|other, _| (visited.push(other), other < handle).1);
                    assert!(model.keys().map(|key| key.1).eq(visited));
                    model.retain(|key, _| key.1 < handle);
                }
                10 => table = ron::from_str(&ron::to_string(&table).unwrap()).unwrap(),
                _ => {
                    table.clear();
                    model.clear();
                }
            }
            let expected = model.iter().map(|(key, &value)| (key.1, value));
            assert!(table.iter().map(|(handle, &value)| (handle, value)).eq(expected.clone()));
            assert_same_walk(table.iter_mut().map(|(handle, value)| (handle, *value)), expected, ends);
            assert!(table.values().eq(model.values()));
            assert_eq!((table.len(), table.is_empty()), (model.len(), model.is_empty()));
            assert_eq!(copy == table, copy.iter().eq(table.iter()));
            copy.clone_from(&table);
            assert_eq!((&copy, &table.clone()), (&table, &table));
        }
    }
}

/// Takes an item from the back for each one in `ends`, and from the front for each zero.
fn assert_same_walk(
    mut walk: impl DoubleEndedIterator<Item = (Handle, usize)>,
    mut expected: impl DoubleEndedIterator<Item = (Handle, usize)>,
    ends: u64,
) {
    for step in 0..20 {
        match ends >> step & 1 {
            0 => assert_eq!(walk.next(), expected.next()),
            _ => assert_eq!(walk.next_back(), expected.next_back()),
        }
    }
}

#[test]
fn every_value_comes_back_from_an_insert_or_a_sync() {
    let (mut pool, _) = probes(recycling(fixed(1)));
    let [first, second, third] = [0; 3].map(|value| spawn(&mut pool, value));
    let mut table = SideTable::new();
    assert_eq!(table.insert(first, 1), None);
    assert_eq!(table.insert(third, 3), Some(1));
    assert_eq!(table.insert(second, 2), None);
    assert_eq!((table[second], table[third]), (2, 3));

    let mut closed = Vec::new();
    table.sync(
        &pool,
        &mut closed,
        |_, _, _| 0,
        |closed, _, it| closed.push(it),
    );
    assert_eq!((closed, table.len(), table[third]), (vec![2], 1, 3));
}

#[test]
fn after_a_restore_only_insert_live_knows_the_dead_life() {
    let (mut pool, _) = probes(recycling(fixed(1)));
    let (back, checkpoint) = (spawn(&mut pool, 0), pool.snapshot());
    let undone = spawn(&mut pool, 1);
    let mut table = SideTable::new();
    table.insert(undone, 1);
    pool.restore(&checkpoint).unwrap();

    assert_eq!(
        table.clone().insert_live(&pool, back, 2),
        Ok(Some((undone, 1)))
    );
    assert_eq!((table.insert(back, 2), table[back]), (None, 2));
    assert_eq!(table.insert_live(&pool, back, 3), Ok(Some((back, 2))));
}

#[test]
fn a_damaged_slot_costs_little_memory() {
    let doubling = Vec::from_iter((10..31).map(|bit| ((1, 1_u32 << bit, 1), 0)));
    let file = ron::to_string(&doubling).unwrap();
    let (table, usage) = measure(|| ron::from_str::<SideTable<Probe, u8>>(&file).unwrap());
    assert!(table.len() == 21 && usage.bytes < 50_000, "{usage:?}");

    for damaged in ["[((1,0,1),5),((1,0,1),6)]", "[((0,0,0),5)]"] {
        let error = ron::from_str::<SideTable<Probe, u8>>(damaged).unwrap_err();
        assert!(error.to_string().contains("the side table is damaged"));
    }
}

#[test]
fn a_sparse_table_rolls_back_without_allocating() {
    let (first, mut table) = (handles()[0].to_bits(), SideTable::new());
    for slot in [0, 5000, 20_000, 1 << 20, 1 << 21] {
        table.insert(Handle::from_bits(first + slot).unwrap(), vec![1_u8; 64]);
    }
    let mut saved = table.clone();
    let ((), usage) = measure(|| {
        saved.clone_from(&table);
        table.clone_from(&saved);
    });
    assert_eq!((usage.allocations, saved.len()), (0, 5));
}

#[test]
fn a_sparse_table_stops_allocating() {
    let mut pool = pool_core::pool!(<String> { max: 200_000 });
    _ = pool.spawn_many(200_000, |_, _, _| {});
    let (few, mut table) = (
        Vec::from_iter(pool.handles().step_by(500)),
        SideTable::new(),
    );
    let mut round = || {
        few.iter().for_each(|&handle| _ = table.insert(handle, ()));
        table.retain(|_, ()| false);
    };
    (0..100).for_each(|_| round());
    assert_eq!(measure(round).1.allocations, 0);
}

#[test]
fn the_default_handle_is_ignored() {
    let mut table = SideTable::<Probe, u8>::new();
    let (old, usage) = measure(|| table.insert(Handle::default(), 1));
    assert_eq!((old, usage.allocations, table.len()), (None, 0, 0));
    assert_eq!(table.get(Handle::default()), None);
}

#[test]
fn a_panic_in_retain_leaves_the_count_right() {
    let mut table = SideTable::new();
    for (value, &handle) in handles()[..4].iter().enumerate() {
        table.insert(handle, value);
    }
    assert!(panicked(
        || table.retain(|_, value| *value == 2 && inject_panic())
    ));
    assert_eq!((table.len(), table.iter().count()), (2, 2));
}

#[test]
fn a_value_is_reached_by_index_or_the_panic_names_the_fix() {
    let (handles, mut table) = (handles(), SideTable::new());
    table.insert(handles[0], 1);
    table[handles[0]] += 1;
    table.values_mut().for_each(|value| *value *= 10);
    assert_eq!(table[handles[0]], 20);

    let panic = std::panic::catch_unwind(|| table[handles[4]]).unwrap_err();
    let message = panic.downcast::<String>().unwrap();
    assert!(message.contains("`sync` or insert first"), "{message}");
}

#[test]
fn only_a_live_handle_is_inserted_and_what_it_displaces_comes_back() {
    let (mut pool, _) = probes(recycling(fixed(1)));
    let mut table = SideTable::new();
    let old = spawn(&mut pool, 0);
    assert_eq!(table.insert_live(&pool, old, 1), Ok(None));
    let new = spawn(&mut pool, 0);
    assert_eq!(table.insert_live(&pool, new, 2), Ok(Some((old, 1))));
    assert_eq!(table.insert_live(&pool, new, 3), Ok(Some((new, 2))));

    let damaged = Handle::from_bits(new.to_bits() + (1 << 30)).unwrap();
    for handle in [old, damaged, handles()[0], Handle::default()] {
        let (result, usage) = measure(|| table.insert_live(&pool, handle, 4));
        assert_eq!((result, usage.allocations), (Err(4), 0));
    }
    assert_eq!((table.len(), table[new]), (1, 3));
}

#[test]
fn a_table_with_capacity_syncs_without_allocating() {
    let (mut pool, _) = probes(recycling(fixed(50)));
    let (mut table, mut open) = (SideTable::with_capacity(50), 0);
    let ((), usage) = measure(|| {
        for burst in [3, 50, 20] {
            _ = pool.spawn_many(burst, |_, _, _| {});
            table.sync(&pool, &mut open, |n, _, _| *n += 1, |n, _, ()| *n -= 1);
        }
    });
    assert_eq!((usage.allocations, open), (0, 50));
}
