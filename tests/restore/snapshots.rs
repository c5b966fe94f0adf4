//! The struct that the derive declares, and what it costs to reuse.

use heap_meter::measure;
use pool_core::restorable::Restorable;
use pool_core::{Error, Pool, Snapshot, pool};
use serde::{Deserialize, Serialize};

pool! { Names<String> { stable_id: 1 } }

#[derive(Default, Restorable)]
#[restore(derive(Default, Debug, PartialEq), attr(serde(deny_unknown_fields)))]
#[cfg_attr(test, restore(derive(Serialize, Deserialize)))]
struct World {
    #[restore(clone)]
    title: String,
    #[restore(skip)]
    rollbacks: u32,
    #[restore(nested)]
    teams: Vec<Names>,
    #[restore(attr(serde(default), serde(alias = "round")), clone)]
    wave: u32,
    #[restore(nested)]
    #[cfg_attr(test, restore(attr(serde(default))))]
    boss: Box<Names>,
}

fn world(teams: usize) -> World {
    let mut world = World {
        title: "arena".into(),
        wave: 3,
        ..World::default()
    };
    world.teams.resize_with(teams, Names::new);
    for names in world.teams.iter_mut().chain([&mut *world.boss]) {
        _ = names.spawn_many(3, |_, _, name| name.push_str("orc"));
    }
    world
}

#[test]
fn a_restore_takes_back_all_but_the_skipped_fields() {
    let mut world = world(2);
    let saved = world.snapshot();
    world.teams[1].release_all();
    world.boss.spawn().unwrap();
    (world.title, world.wave, world.rollbacks) = ("ruins".into(), 4, 1);
    assert_ne!(world.snapshot(), saved);

    world.restore(&saved).unwrap();
    assert_eq!((world.teams[1].len(), world.boss.len()), (3, 3));
    assert_eq!(
        (&*world.title, world.wave, world.rollbacks),
        ("arena", 3, 1)
    );
}

#[test]
fn it_is_stored_as_a_save_struct_written_by_hand_is() {
    #[derive(Serialize)]
    struct Save {
        title: String,
        teams: Vec<Snapshot<String>>,
        wave: u32,
        boss: Snapshot<String>,
    }

    let world = world(1);
    let by_hand = Save {
        title: world.title.clone(),
        teams: vec![Pool::snapshot(&world.teams[0])],
        wave: world.wave,
        boss: Pool::snapshot(&world.boss),
    };
    let bytes = postcard::to_allocvec(&by_hand).unwrap();
    assert_eq!(postcard::from_bytes(&bytes), Ok(world.snapshot()));
    assert_eq!(ron::to_string(&world.snapshot()), ron::to_string(&by_hand));
}

#[test]
fn attributes_reach_the_snapshot_and_its_fields() {
    let read = |rest| ron::from_str::<WorldSnapshot>(&format!("(title: \"\", teams: [], {rest})"));
    assert_eq!(read(""), Ok(WorldSnapshot::default()));
    assert_eq!(read("round: 2").unwrap().wave, 2);
    assert!(read("rollbacks: 1").is_err());
}

#[test]
fn a_snapshot_follows_the_length_of_a_list() {
    let mut saved = WorldSnapshot::default();
    for teams in [2, 3, 1, 0] {
        world(teams).snapshot_into(&mut saved);
        assert_eq!(saved, world(teams).snapshot());
    }
}

#[test]
fn a_warm_rollback_allocates_nothing() {
    let mut world = world(2);
    let mut saved = world.snapshot();
    let ((), usage) = measure(|| {
        world.teams[0].retain(|handle, _| handle.slot() != 1);
        world.snapshot_into(&mut saved);
        world.boss.release_all();
        world.title.clear();
        world.restore(&saved).unwrap();
    });
    assert_eq!((usage.allocations, world.boss.len()), (0, 3));
}

#[test]
fn an_error_made_by_hand_has_its_name_and_reason() {
    let error = Error::invalid_snapshot("terrain", "load its map first");
    assert_eq!(
        error.to_string(),
        "cannot restore `terrain`: load its map first"
    );
    assert!(matches!(error, Error::InvalidSnapshot { name, .. } if &*name == "terrain"));
}
