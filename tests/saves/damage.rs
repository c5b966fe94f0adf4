//! A damaged save is an error that says what is wrong.

use heap_meter::{Refuse, measure, refusing};
use pool_core::{Policy, Pool, PoolHandle, Snapshot};
use serde_json::{Value, json};

use crate::version_1::{JSON, POSTCARD};
use crate::world::{ENEMIES, Enemy, Save};

fn sound() -> Value {
    json!({
        "version": 1,
        "stable_id": 1,
        "spawned": 5,
        "live": [{ "slot": 0, "life": 4, "object": "a" }, { "slot": 2, "life": 5, "object": "b" }],
        "free": [1],
        "pending_release": [2],
    })
}

fn load(save: Value) -> serde_json::Result<Snapshot<String>> {
    serde_json::from_value(save)
}

#[test]
fn each_kind_of_damage_is_named() {
    assert_eq!(load(sound()).unwrap().len(), 2);
    for (place, damage, message) in [
        ("/version", json!(2), "format version 2, and this release"),
        ("/version", json!(0), "format version 0"),
        ("/stable_id", json!(null), "has no `stable_id`"),
        ("/stable_id", json!(70_000), "expected u16"),
        (
            "/spawned",
            json!(4),
            "life 5 is not between 1 and `spawned` (4)",
        ),
        ("/spawned", json!(1_u64 << 47), "above the limit"),
        ("/live/0/life", json!(0), "life 0 is not between"),
        ("/live/0/life", json!(5), "life 5 is in two slots"),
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
    for field in sound().as_object().unwrap().keys() {
        let mut save = sound();
        save.as_object_mut().unwrap().remove(field);
        let error = load(save).unwrap_err().to_string();
        assert!(error.contains(field), "{error}");
    }
}

#[test]
fn a_later_version_is_named_though_the_rest_does_not_parse() {
    let error = serde_json::from_str::<Snapshot<String>>(r#"{"version": 2, "chunks": []}"#);
    assert!(
        error
            .unwrap_err()
            .to_string()
            .contains("needs a later release")
    );
}

#[test]
fn a_handle_out_of_range_is_refused() {
    for parts in [
        json!([1, 0, 0]),
        json!([0, 1, 0]),
        json!([1, 1_u64 << 31, 1]),
        json!([1, 0, 1_u64 << 47]),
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
fn a_save_that_is_cut_short_is_refused() {
    let json = JSON.trim_end();
    assert!((0..json.len()).all(|len| serde_json::from_str::<Save>(&json[..len]).is_err()));
    assert!((0..POSTCARD.len()).all(|len| postcard::from_bytes::<Save>(&POSTCARD[..len]).is_err()));
}

#[test]
fn no_changed_byte_breaks_a_pool_or_asks_for_much_memory() {
    let sound: Save = postcard::from_bytes(POSTCARD).unwrap();
    let mut pool: Pool<Enemy> = Pool::new("enemies", ENEMIES.max(Policy::MAX_LIMIT)).unwrap();
    let mut outcomes = [0; 3];
    for (index, byte) in
        (0..POSTCARD.len()).flat_map(|index| [0, 1, 0x7f, 0xff].map(|byte| (index, byte)))
    {
        let mut bytes = POSTCARD.to_vec();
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
    assert!(!outcomes.contains(&0), "{outcomes:?}");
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
