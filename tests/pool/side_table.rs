//! `SideTable`, against a map from slots to entries.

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

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_table_matches_the_model(script in vec((0..8_u8, 0..12_usize), 0..60)) {
        let handles = handles();
        let (mut table, mut copy) = (SideTable::new(), SideTable::default());
        let mut model = BTreeMap::<usize, (Handle, usize)>::new();
        for (value, (kind, pick)) in script.into_iter().enumerate() {
            let (handle, slot) = (handles[pick], handles[pick].slot());
            let own = model.get(&slot).filter(|entry| entry.0 == handle).map(|entry| entry.1);
            assert_eq!((table.get(handle).copied(), table.contains(handle)), (own, own.is_some()));
            assert_eq!(table.get_mut(handle).copied(), own);
            match kind {
                0..=4 => {
                    assert_eq!(table.insert(handle, value), own);
                    model.insert(slot, (handle, value));
                }
                5 => {
                    assert_eq!(table.remove(handle), own);
                    model.retain(|_, entry| entry.0 != handle);
                }
                6 => {
                    table.retain(|other, _| other < handle);
                    model.retain(|_, entry| entry.0 < handle);
                }
                _ => {
                    table.clear();
                    model.clear();
                }
            }
            let entries = table.iter().map(|(handle, &value)| (handle, value));
            assert!(entries.eq(model.values().copied()));
            let entries = table.iter_mut().map(|(handle, value)| (handle, *value));
            assert!(entries.eq(model.values().copied()));
            assert!(table.values().eq(model.values().map(|entry| &entry.1)));
            assert_eq!((table.len(), table.is_empty()), (model.len(), model.is_empty()));
            assert_eq!(copy == table, copy.iter().eq(table.iter()));
            copy.clone_from(&table);
            assert_eq!((&copy, &table.clone()), (&table, &table));
        }
    }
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
