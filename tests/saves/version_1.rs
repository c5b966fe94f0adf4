//! The files in `v1` were written by another process, and every release must open them. Never
//! rewrite them: a new version of the format gets a folder of its own.

use pool_core::{Growth, Policy, Pool, PoolHandle, Snapshot};

use crate::world::{self, ENEMIES, Enemy, MISSILES, Missile, Save};

pub const JSON: &str = include_str!("v1/world.json");
pub const POSTCARD: &[u8] = include_bytes!("v1/world.postcard");

/// The policy of the enemies, for a game that has dropped its ids.
const WITHOUT_ID: Policy = Policy::new().max(200);

/// Loads the save of `world::play` under each policy that is large enough, with its id or with none.
pub fn assert_opens(save: &Save) {
    let larger = ENEMIES.growth(Growth::Double).max(100_000).ordered(true);
    let just_enough = ENEMIES.growth(Growth::Fixed).prewarm(70).max(70);
    for policy in [
        ENEMIES,
        larger,
        just_enough,
        WITHOUT_ID,
        WITHOUT_ID.ordered(true),
    ] {
        assert_whole(save, policy);
    }
}

pub fn assert_whole(save: &Save, policy: Policy) {
    let has_id = policy.get_stable_id().is_some();
    assert_eq!(
        (save.policy, &save.nothing),
        (ENEMIES, &Snapshot::default())
    );
    let mut enemies: Pool<Enemy> = Pool::new("enemies", policy).unwrap();
    let mut missiles: Pool<Missile> =
        Pool::new("missiles", if has_id { MISSILES } else { policy }).unwrap();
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

    let next = enemies.spawn().unwrap();
    assert_eq!(serde_json::to_string(&next).unwrap() == "[1,0,72]", has_id);
    if let Some(by_age) = enemies.oldest_first() {
        assert!(by_age.map(|(handle, _)| handle.slot()).eq([1, 69, 40, 0]));
    }
    let mut visited = 0;
    enemies.for_each_handle(|_, _| visited += 1);
    assert_eq!(visited, 4);
    assert_eq!(enemies.flush(), 1);
    assert!(enemies.handles().map(PoolHandle::slot).eq([0, 40, 69]));
}

#[test]
fn the_saves_open_whole() {
    for save in [
        serde_json::from_str(JSON).unwrap(),
        postcard::from_bytes(POSTCARD).unwrap(),
    ] {
        assert_opens(&save);
        assert_eq!(save, world::play());
    }
}

#[test]
fn they_open_from_other_formats_and_with_their_keys_in_any_order() {
    let mut json: serde_json::Value = serde_json::from_str(JSON).unwrap();
    json.sort_all_objects();
    json["enemies"]["live"].as_array_mut().unwrap().reverse();
    let yaml = serde_yaml::to_string(&json).unwrap();
    assert_eq!(serde_yaml::from_str::<Save>(&yaml).unwrap(), world::play());

    let ron = "Snapshot(version: 1, stable_id: Some(1), spawned: 2, \
               live: [Life(slot: 0, life: 2, object: 7)], free: [1], pending_release: [])";
    let toml = "version = 1\nstable_id = 1\nspawned = 2\nfree = [1]\npending_release = []\n\
                [[live]]\nslot = 0\nlife = 2\nobject = 7";
    let snapshot: Snapshot<u8> = ron::from_str(ron).unwrap();
    assert!(snapshot.iter().map(|life| life.1).eq(&[7]));
    assert_eq!(toml::from_str(toml), Ok(snapshot));
}
