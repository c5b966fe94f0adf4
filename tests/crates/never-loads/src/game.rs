use pool_core::restorable::Restorable;
use pool_core::{Pool, PoolVec, Poolable, pool};

#[derive(Clone, Debug, Default, Poolable, serde::Deserialize)]
#[poolable(on_spawn = Self::begin)]
pub struct Enemy {
    #[reset]
    pub health: u32,
    #[serde(skip)]
    #[keep]
    pub texture: u32,
    #[reset(nested)]
    pub minions: PoolVec<Self>,
}

impl Enemy {
    fn begin(&mut self) {
        self.health = 100;
    }
}

pool! { pub Enemies<Enemy>; }

#[derive(Debug, Default, Restorable)]
pub struct World {
    #[restore(nested)]
    pub enemies: Enemies,
    #[restore(nested)]
    pub waves: [Pool<Enemy>; 2],
}

/// The health of an enemy that was hit after a checkpoint.
pub fn roll_back() -> u32 {
    let mut world = World::default();
    let orc = world.enemies.spawn().unwrap();
    let checkpoint = world.snapshot();
    world.enemies[orc].health = 7;
    world.restore(&checkpoint).unwrap();
    world.enemies[orc].health
}
