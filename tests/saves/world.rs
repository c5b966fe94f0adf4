//! A small game whose save has every part of a snapshot. `tests/bare-wasm` plays it too.

extern crate alloc;

use alloc::string::String;
use alloc::vec::Vec;

use pool_core::{Growth, Policy, Pool, PoolHandle, PoolOption, PoolVec, Poolable, Snapshot};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, Poolable, Serialize, Deserialize)]
#[poolable(clone)]
pub struct Enemy {
    #[reset]
    pub name: String,
    #[reset]
    pub leader: PoolHandle<Enemy>,
    #[reset(nested)]
    pub loot: PoolVec<String>,
    #[reset(nested)]
    pub title: PoolOption<String>,
}

#[derive(Debug, Default, PartialEq, Poolable, Serialize, Deserialize)]
#[poolable(clone)]
pub struct Missile {
    #[reset]
    pub target: PoolHandle<Enemy>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    pub policy: Policy,
    pub enemies: Snapshot<Enemy>,
    pub missiles: Snapshot<Missile>,
    pub nothing: Snapshot<Missile>,
}

pub const ENEMIES: Policy = Policy::new()
    .prewarm(2)
    .growth(Growth::Step(3))
    .max(200)
    .stable_id(1);
pub const MISSILES: Policy = Policy::new().stable_id(u16::MAX);

pub fn play() -> Save {
    play_with(ENEMIES, MISSILES)
}

pub fn play_with(enemies: Policy, missiles: Policy) -> Save {
    let mut enemies: Pool<Enemy> = Pool::new("enemies", enemies).unwrap();
    let mut missiles: Pool<Missile> = Pool::new("missiles", missiles).unwrap();

    // More than a word of the bitmap, whatever its width.
    _ = enemies.spawn_many(70, |_, _, grunt| grunt.name.push_str("grunt"));
    let grunts = Vec::from_iter(enemies.handles());
    enemies.retain(|handle, _| [1, 40, 69].contains(&handle.slot()));
    enemies.release(grunts[40]);
    let chief = enemies.spawn().unwrap();
    enemies[chief].name.push_str("chief");
    enemies[chief].loot.push_with(|item| item.push_str("axe"));
    enemies[chief]
        .title
        .insert_with(|title| title.push_str("the Grim"));
    enemies[grunts[69]].leader = chief;
    enemies.release_later(grunts[1]);

    for target in [chief, grunts[40], PoolHandle::default()] {
        missiles
            .spawn_with(|missile| missile.target = target)
            .unwrap();
    }
    Save {
        policy: ENEMIES,
        enemies: enemies.snapshot(),
        missiles: missiles.snapshot(),
        nothing: Snapshot::default(),
    }
}
