//! A damaged save is an error that says what is wrong.

use heap_meter::{Refuse, measure, refusing};
use pool_core::{Policy, Pool, PoolHandle, Snapshot, SpawnRate};
use serde_json::{Value, json};

use crate::version_1;
use crate::world::{self, ENEMIES, Enemy, Save};

fn sound() -> Value {
    json!({
        "version": 2,
        "stable_id": 1,
        "spawned": 5,
        "live": [
            { "id": 1, "slot": 0, "life": 4, "object": "a" },
            { "id": 1, "slot": 2, "life": 5, "object": "b" },
        ],
        "free": [1],
        "pending_release": [2],
        "written": { "whole": true },
    })
}

fn load(save: Value) -> serde_json::Result<Snapshot<String>> {
    serde_json::from_value(save)
}

#[test]
fn each_kind_of_damage_is_named() {
    assert_eq!(load(sound()).unwrap().len(), 2);
    for (place, damage, message) in [
        ("/version", json!(3), "format version 3, and this release"),
        ("/version", json!(1), "version 1 has no `written`"),
        ("/written/whole", json!(false), "may have been cut short"),
        ("/live/0/id", json!(2), "has `id` 2, and `stable_id` is 1"),
        ("/version", json!(0), "format version 0"),
        ("/stable_id", json!(70_000), "expected u16"),
        (
            "/spawned",
            json!(4),
            "life 5 is not between 1 and `spawned` (4)",
        ),
        ("/spawned", json!(1_u64 << 47), "above the limit"),
        ("/live/0/life", json!(0), "life 0 is not between"),
        ("/live/0/life", json!(5), "slots 0 and 2 have the same life"),
        ("/live/0/slot", json!(2), "slot 2 is listed twice"),
        ("/live/0/slot", json!(1), "slot 1 is listed twice"),
        (
            "/live/0/slot",
            json!(u32::MAX),
            "slot 4294967295 is out of range",
        ),
        ("/free", json!([]), "slot 2 is out of range"),
        ("/free", json!([1, 1]), "slot 1 is listed twice"),
        (
            "/pending_release",
            json!([1]),
            "slot 1 is in `pending_release` twice, or without being live",
        ),
        (
            "/pending_release",
            json!([9]),
            "slot 9 is in `pending_release` twice, or without being live",
        ),
        (
            "/pending_release",
            json!([2, 0, 2]),
            "slot 2 is in `pending_release` twice",
        ),
    ] {
        let mut save = sound();
        *save.pointer_mut(place).unwrap() = damage;
        let error = load(save).unwrap_err().to_string();
        assert!(error.contains(message), "{place}: {error}");
    }
}

#[test]
fn no_field_may_be_lost() {
    // Without its id, it is the save of a pool that has dropped it.
    for field in sound()
        .as_object()
        .unwrap()
        .keys()
        .filter(|&key| key != "stable_id")
    {
        let mut save = sound();
        save.as_object_mut().unwrap().remove(field);
        let error = load(save).unwrap_err().to_string();
        assert!(error.contains(field), "{error}");
    }
}

#[test]
fn a_later_version_is_named_though_the_rest_does_not_parse() {
    for (json, message) in [
        (r#"{"version": 3, "live": 7}"#, "needs a later release"),
        (
            r#"{"chunks": [{}], "free": [], "version": 3}"#,
            "needs a later release",
        ),
        (
            r#"{"chunks": [{}], "version": 2}"#,
            "unknown field `chunks`",
        ),
        (
            r#"{"live": [{"age": 1, "slot": 0, "life": 1, "object": ""}], "version": 3}"#,
            "needs a later release",
        ),
        (r#"{"free": [], "free": []}"#, "duplicate field `free`"),
    ] {
        let error = serde_json::from_str::<Snapshot<String>>(json).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

/// A save with no id, whose first life is in block 5 and whose second came from a stable pool.
fn ordinary(spawned: u64) -> Value {
    let mut save = sound();
    (save["stable_id"], save["spawned"]) = (json!(null), json!(spawned));
    (save["live"][0]["id"], save["live"][0]["life"]) = (json!(0), json!((1_u64 << 47) + (5 << 16)));
    save
}

#[test]
fn a_save_with_no_id_counts_every_life_that_it_has() {
    assert_eq!(load(ordinary(6)).unwrap().len(), 2);
    for (spawned, message) in [
        (5, "the life in slot 0 is none that `spawned` counts"),
        (0, "`spawned` is 0"),
        (1 << 47, "above the limit"),
    ] {
        let error = load(ordinary(spawned)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_damaged_count_harms_no_other_pool_and_no_later_load() {
    let spawned = |pool: &mut Pool<String>| {
        pool.spawn().unwrap();
        serde_json::to_value(pool.snapshot()).unwrap()["spawned"]
            .as_u64()
            .unwrap()
    };
    let mut pool = Pool::default();
    pool.restore(&load(ordinary(3 << 45)).unwrap()).unwrap();
    for _ in 0..70_000 {
        let handle = pool.spawn().unwrap();
        assert!(pool.release(handle));
    }
    let (high, late) = (spawned(&mut pool), pool.snapshot());
    assert!(high > 3 << 45 && spawned(&mut Pool::default()) < 1 << 29);

    pool.restore(&load(ordinary(6)).unwrap()).unwrap();
    assert!(spawned(&mut pool) < 1 << 29);
    pool.restore(&late).unwrap();
    assert!(spawned(&mut pool) > high);
}

#[test]
fn a_handle_that_no_pool_gave_out_is_not_written() {
    for bits in [2 << 32, 1 << 95, (1 << 60) + (1 << 31)] {
        let error = serde_json::to_string(&PoolHandle::<()>::from_bits(bits)).unwrap_err();
        assert!(error.to_string().starts_with("no pool gave out"), "{error}");
    }
}

#[test]
fn a_rate_whose_fraction_would_stop_its_spawns_is_refused() {
    for fraction in [-1e30, 1.0, f64::NAN] {
        let mut rate = serde_json::to_value(SpawnRate::new(1.0, 1)).unwrap();
        rate["fraction_bits"][0] = json!(fraction.to_bits() >> 32);
        let error = serde_json::from_value::<SpawnRate>(rate).unwrap_err();
        assert!(error.to_string().starts_with("the spawn rate is damaged"));
    }
}

#[test]
fn a_handle_out_of_range_is_refused() {
    for parts in [
        json!([1, 0, 0]),
        json!([0, 1, 0]),
        json!([1, 1_u64 << 31, 1]),
        json!([1, 0, (1_u64 << 47) - 1]),
        json!([0, 0, 1_u64 << 47]),
        json!([1, 0, 1_u64 << 48]),
    ] {
        let error = serde_json::from_value::<PoolHandle<()>>(parts).unwrap_err();
        assert!(
            error.to_string().starts_with("the handle is damaged"),
            "{error}"
        );
    }
}

#[test]
fn the_highest_count_that_loads_leaves_room_to_play_on() {
    let mut save = sound();
    save["spawned"] = json!(3_u64 << 45);
    let mut pool: Pool<String> = Pool::new("names", Policy::new().stable_id(1)).unwrap();
    pool.restore(&load(save).unwrap()).unwrap();
    for _ in 0..70_000 {
        let handle = pool.spawn().unwrap();
        assert!(pool.release(handle));
    }
    let last = serde_json::to_value(pool.spawn().unwrap()).unwrap();
    assert_eq!(last, json!([1, 1, (3_u64 << 45) + 70_001]));
}

#[test]
fn no_changed_byte_breaks_a_pool_or_asks_for_much_memory() {
    let without_id = Policy::new().ordered(true);
    let written = |save| postcard::to_allocvec(&save).unwrap();
    change_each_byte(version_1::POSTCARD, ENEMIES);
    change_each_byte(&written(world::play()), ENEMIES);
    change_each_byte(
        &written(world::play_with(without_id, without_id)),
        without_id,
    );
}

fn change_each_byte(file: &[u8], policy: Policy) {
    let sound: Save = postcard::from_bytes(file).unwrap();
    let mut pool: Pool<Enemy> = Pool::new("enemies", policy.max(Policy::MAX_LIMIT)).unwrap();
    let mut outcomes = [0; 3];
    for (index, byte) in
        (0..file.len()).flat_map(|index| [0, 1, 0x7f, 0xff].map(|byte| (index, byte)))
    {
        let mut bytes = file.to_vec();
        bytes[index] = byte;
        pool.restore(&sound.enemies).unwrap();
        let loaded = refusing(Refuse::Above(100_000), || {
            postcard::from_bytes::<Save>(&bytes)
                .map(|save| pool.restore(&save.enemies).map(|()| save))
        });
        let (outcome, expected) = match &loaded {
            Ok(Ok(save)) => (0, save),
            Ok(Err(_)) => (1, &sound),
            Err(_) => (2, &sound),
        };
        outcomes[outcome] += 1;
        assert!(pool.iter().eq(expected.enemies.iter()));
        pool_core::__private::check_invariants(&pool);
    }
    assert!(outcomes[0] > 0 && outcomes[2] > 0, "{outcomes:?}");
}

#[test]
fn ten_times_the_save_takes_ten_times_the_memory() {
    let policy = Policy::new()
        .max(Policy::MAX_LIMIT)
        .ordered(true)
        .stable_id(1);
    let bytes = |live| {
        let mut pool: Pool<String> = Pool::new("names", policy).unwrap();
        _ = pool.spawn_many(live, |_, _, name| name.push('a'));
        let save = postcard::to_allocvec(&pool.snapshot()).unwrap();
        let load = || {
            let snapshot = postcard::from_bytes(&save).unwrap();
            let mut pool: Pool<String> = Pool::new("names", policy).unwrap();
            pool.restore(&snapshot).unwrap();
            (snapshot, pool)
        };
        measure(load).1.bytes
    };
    assert!(bytes(10_000) <= 10 * bytes(1_000));
}
