//! The files in `v1` were written by another process, and every release must open them. Never
//! rewrite them: a new version of the format gets a folder of its own.

use pool_core::{Growth, Policy, Pool, PoolHandle, Snapshot, Stats};

use crate::world::{self, ENEMIES, Enemy, MISSILES, Missile, Save};

pub const JSON: &str = include_str!("v1/world.json");
pub const POSTCARD: &[u8] = include_bytes!("v1/world.postcard");

fn assert_whole(save: &Save, policy: Policy) {
    assert_eq!(
        (save.policy, &save.nothing),
        (ENEMIES, &Snapshot::default())
    );
    let mut enemies: Pool<Enemy> = Pool::new("enemies", policy).unwrap();
    let mut missiles: Pool<Missile> = Pool::new("missiles", MISSILES).unwrap();
    enemies.restore(&save.enemies).unwrap();
    missiles.restore(&save.missiles).unwrap();

    let targets = Vec::from_iter(missiles.values().map(|missile| missile.target));
    let [chief, dead, none] = targets.try_into().unwrap();
    assert_eq!(
        (enemies[chief].name.as_str(), &enemies[chief].loot[..]),
        ("chief", &["axe".to_owned()][..])
    );
    assert_eq!(enemies[chief].title.as_ref().unwrap(), "the Grim");
    assert!(dead.slot() == chief.slot() && !enemies.contains(dead));
    assert_eq!(none, PoolHandle::default());
    assert!(
        enemies
            .values()
            .map(|enemy| enemy.leader)
            .eq([none, none, chief])
    );
    if let Some(by_age) = enemies.oldest_first() {
        assert!(by_age.map(|(handle, _)| handle.slot()).eq([1, 69, 40]));
    }

    let next = enemies.spawn().unwrap();
    assert_eq!(serde_json::to_string(&next).unwrap(), "[1,0,72]");
    assert_eq!(enemies.flush(), 1);
    assert!(enemies.handles().map(PoolHandle::slot).eq([0, 40, 69]));
}

#[test]
fn the_saves_open_whole_under_any_policy_that_is_large_enough() {
    let larger = ENEMIES.growth(Growth::Double).max(100_000).ordered(true);
    let just_enough = ENEMIES.growth(Growth::Fixed).prewarm(70).max(70);
    for policy in [ENEMIES, larger, just_enough] {
        assert_whole(&serde_json::from_str(JSON).unwrap(), policy);
        assert_whole(&postcard::from_bytes(POSTCARD).unwrap(), policy);
    }
}

/// `.ci/portability` expects the same bytes of wasm32.
#[test]
fn the_same_calls_write_the_same_bytes_whatever_other_pools_exist() {
    let mut other: Pool<String> = Pool::new("other", Policy::new()).unwrap();
    other.spawn().unwrap();
    let save = world::play();
    assert_eq!(postcard::to_allocvec(&save).unwrap(), POSTCARD);
    let json: serde_json::Value = serde_json::from_str(JSON).unwrap();
    assert_eq!(serde_json::to_value(&save).unwrap(), json);
}

#[test]
fn a_save_survives_ron_and_reordered_keys() {
    let save = world::play();
    assert_eq!(
        ron::from_str::<Save>(&ron::to_string(&save).unwrap()).unwrap(),
        save
    );
    let mut json = serde_json::to_value(&save).unwrap();
    json.sort_all_objects();
    json["enemies"]["live"].as_array_mut().unwrap().reverse();
    assert_eq!(serde_json::from_value::<Save>(json).unwrap(), save);
}

#[test]
fn nothing_of_a_pool_without_a_stable_id_serialises() {
    let mut pool: Pool<String> = Pool::new("names", Policy::new()).unwrap();
    let handle = pool.spawn().unwrap();
    for result in [
        serde_json::to_string(&handle),
        serde_json::to_string(&pool.snapshot()),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(
            error.ends_with("set `stable_id` in its pool's policy"),
            "{error}"
        );
    }
}

#[test]
fn stats_survive_a_round_trip() {
    let mut pool: Pool<String> = Pool::new("names", Policy::new()).unwrap();
    _ = pool.spawn_many(300, |_, _, _| {});
    let json = serde_json::to_string(&pool.stats()).unwrap();
    assert_eq!(serde_json::from_str::<Stats>(&json).unwrap(), pool.stats());
}
