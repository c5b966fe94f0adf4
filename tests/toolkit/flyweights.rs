use std::collections::HashSet;
use std::path::{Path, PathBuf};

use pool_core::{Flyweight, Flyweights};

#[test]
fn each_key_is_loaded_once() {
    let mut models: Flyweights<String, usize> = Flyweights::new();
    assert!(models.is_empty());
    let mut loads = Vec::new();
    for key in ["oak", "birch", "oak", "oak", "birch"] {
        let model = models.get_or_insert_with(key, || {
            loads.push(key);
            key.len()
        });
        assert_eq!(*model, key.len());
        assert_eq!(models.get(key), Some(model));
    }
    assert_eq!(loads, ["oak", "birch"]);
    assert_eq!((models.len(), models.is_empty()), (2, false));
    assert_eq!(models.get("elm"), None);
}

#[test]
fn a_hit_allocates_nothing() {
    let mut models: Flyweights<PathBuf, u8> = Flyweights::default();
    let path = Path::new("oak.obj");
    let oak = models.get_or_insert_with(path, || 1);
    let (hits, usage) = heap_meter::measure(|| {
        let hit = models.get_or_insert_with(path, || 2);
        [hit, models.get(path).unwrap(), oak.clone()]
    });
    assert_eq!(usage.allocations, 0);
    assert!(hits.iter().all(|hit| *hit == oak));
}

#[test]
fn a_load_that_fails_or_panics_caches_nothing() {
    let mut models: Flyweights<u8, u8> = Flyweights::new();
    let failed = models.try_get_or_insert_with(&1, || Err("no such file"));
    assert_eq!(failed, Err("no such file"));
    let panicking = || models.get_or_insert_with(&1, || panic!("corrupt file"));
    assert_eq!(crate::panic_message(panicking), "corrupt file");
    assert!(models.is_empty());

    let loaded = models.try_get_or_insert_with(&1, || Ok::<_, ()>(7));
    assert_eq!(loaded.as_deref(), Ok(&7));
    assert_eq!(models.try_get_or_insert_with(&1, || Err(())), loaded);
}

#[test]
fn purging_drops_only_what_nobody_holds() {
    let mut models: Flyweights<u8, u8> = Flyweights::new();
    let [held, ..] = [0, 1, 2, 3, 4].map(|key| models.get_or_insert_with(&key, || key));
    assert_eq!(models.purge_unused(), 4);
    assert_eq!(models.purge_unused(), 0);
    assert_eq!(models.get(&0), Some(held));
    assert_eq!(*models.get_or_insert_with(&1, || 99), 99);
    assert_eq!(models.purge_unused(), 2);
}

#[test]
fn purging_follows_values_that_hold_other_values() {
    struct Material {
        _base: Option<Flyweight<Material>>,
    }
    let mut materials = Flyweights::new();
    let mut top = None;
    for level in 0..50 {
        top = Some(materials.get_or_insert_with(&level, || Material { _base: top.take() }));
    }
    assert_eq!(materials.purge_unused(), 0);
    drop(top);
    assert_eq!(materials.purge_unused(), 50);
}

#[test]
fn flyweights_compare_and_hash_by_identity() {
    use std::hash::{BuildHasher, RandomState};

    // Even values of no size have an identity.
    let (a, b) = (Flyweight::new(()), Flyweight::default());
    assert_eq!(a, a.clone());
    assert_ne!(a, b);
    let hasher = RandomState::new();
    assert_ne!(hasher.hash_one(&a), hasher.hash_one(&b));
    assert_eq!(HashSet::from([a.clone(), b, a]).len(), 2);
}

#[test]
fn a_flyweight_is_one_pointer_that_outlives_its_cache() {
    assert_eq!(size_of::<Flyweight<[u8; 999]>>(), size_of::<usize>());
    assert_eq!(size_of::<Option<Flyweight<u8>>>(), size_of::<usize>());
    let oak = Flyweights::new().get_or_insert_with("oak", || 7);
    assert_eq!(std::thread::spawn(move || *oak.as_ref()).join().unwrap(), 7);
}

#[test]
fn debug_shows_a_flyweights_value_and_a_caches_keys() {
    let mut models = Flyweights::new();
    let oak = models.get_or_insert_with("oak", || [1, 2]);
    assert_eq!(format!("{oak:?}"), "[1, 2]");
    assert_eq!(format!("{models:?}"), r#"Flyweights(["oak"])"#);
}
