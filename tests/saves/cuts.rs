//! A save that was cut short is an error, wherever the cut falls.

use std::fmt::Debug;

use pool_core::{Poolable, Snapshot, pool};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::version_1;
use crate::world::{self, Save};

fn assert_no_cut_loads<T: Debug + PartialEq + Serialize + DeserializeOwned>(save: &T) {
    let assert_text = |file: String, load: fn(&str) -> Option<T>| {
        let file = file.trim_end();
        assert_eq!(load(file).as_ref(), Some(save));
        for cut in (0..file.len()).map(|len| &file[..len]) {
            assert!(load(cut).is_none(), "this loaded:\n{cut}");
        }
    };
    let toml: fn(&str) -> _ = |file| toml::from_str(file).ok();
    let yaml: fn(&str) -> _ = |file| serde_yaml::from_str(file).ok();
    assert_text(serde_json::to_string(save).unwrap(), |file| {
        serde_json::from_str(file).ok()
    });
    assert_text(ron::to_string(save).unwrap(), |file| {
        ron::from_str(file).ok()
    });
    assert_text(toml::to_string(save).unwrap(), toml);
    assert_text(serde_yaml::to_string(save).unwrap(), yaml);

    // With the keys sorted, as by a tool.
    assert_text(toml::Table::try_from(save).unwrap().to_string(), toml);
    let mut sorted = serde_json::to_value(save).unwrap();
    sorted.sort_all_objects();
    assert_text(serde_yaml::to_string(&sorted).unwrap(), yaml);

    let bytes = postcard::to_allocvec(save).unwrap();
    assert!((0..bytes.len()).all(|len| postcard::from_bytes::<T>(&bytes[..len]).is_err()));
}

#[test]
fn a_snapshot_whose_objects_would_load_with_less() {
    #[derive(Clone, Debug, PartialEq, Poolable, Serialize, Deserialize)]
    #[poolable(default)]
    #[serde(default)]
    struct Chest {
        #[reset = 1000]
        gold: u32,
    }

    for mut chests in [pool!(<Chest>), pool!(<Chest> { stable_id: 1 })] {
        assert_no_cut_loads(&chests.snapshot());
        _ = chests.spawn_many(3, |_, _, chest| chest.gold += 234);
        assert_no_cut_loads(&chests.snapshot());
    }
    assert_no_cut_loads(&Snapshot::<Chest>::default());
}

#[test]
fn a_world_of_several_pools() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct World {
        enemies: Snapshot<world::Enemy>,
        missiles: Snapshot<world::Missile>,
    }

    let Save {
        enemies, missiles, ..
    } = world::play_with(Default::default(), world::MISSILES);
    assert_no_cut_loads(&World { enemies, missiles });
}

#[test]
fn version_1_in_a_format_that_closes_its_brackets() {
    let (json, bytes) = (version_1::JSON.trim_end(), version_1::POSTCARD);
    assert!((0..json.len()).all(|len| serde_json::from_str::<Save>(&json[..len]).is_err()));
    assert!((0..bytes.len()).all(|len| postcard::from_bytes::<Save>(&bytes[..len]).is_err()));
}
