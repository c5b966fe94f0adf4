//! Two players fire homing missiles at falling enemies. Nothing here knows of the network.
//!
//! The rules use only integers, and only what a snapshot holds, so that every peer agrees.

use pool_core::restorable::Restorable;
use pool_core::{PoolHandle, Poolable, pool};
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

/// The column that a player fires from, if the player fires.
pub type Input = Option<u8>;

// `clone` writes a `clone_from` that reuses buffers, which `#[derive(Clone)]` does not.
#[derive(Default, Poolable, Serialize)]
#[poolable(clone)]
pub struct Enemy {
    #[reset(required)]
    pub position: [i32; 2],
    #[reset = 3]
    pub health: i32,
}

#[derive(Default, Poolable, Serialize)]
#[poolable(clone)]
pub struct Missile {
    #[reset(required)]
    pub player: usize,
    #[reset(required)]
    pub position: [i32; 2],
    /// The default handle reaches nothing, so a new missile looks for a target.
    #[reset]
    pub target: PoolHandle<Enemy>,
    #[reset]
    pub trail: Vec<[i32; 2]>,
}

// A `stable_id` makes handles equal on every peer, and when a frame is played again.
pool! {
    pub Enemies<Enemy> { max: 8, stable_id: 1 }
    pub Missiles<Missile> { max: 16, overflow: RecycleOldest, stable_id: 2 }
}

/// Both pools go back together, so each missile's handle reaches the enemy that it did then.
#[derive(Default, Restorable)]
#[restore(snapshot = Saved, derive(Default, Serialize))]
pub struct Game {
    #[restore(clone)]
    pub frame: i32,
    #[restore(clone)]
    pub scores: [u32; 2],
    #[restore(nested)]
    pub enemies: Enemies,
    #[restore(nested)]
    pub missiles: Missiles,
}

impl Game {
    pub fn update(&mut self, inputs: [Input; 2]) {
        if self.frame % 6 == 0 {
            let position = [self.frame * 37 % 256, 200];
            // A full pool refuses, and the cap is a rule of the game.
            let _ = self.enemies.spawn_from(EnemyArgs { position });
        }
        for (player, input) in inputs.into_iter().enumerate() {
            if let Some(column) = input {
                let position = [column.into(), 0];
                let missile = self.missiles.spawn_from(MissileArgs { player, position });
                missile.expect("a full pool recycles its oldest missile");
            }
        }
        self.fly_missiles();
        self.enemies.retain(|_, enemy| {
            enemy.position[1] -= 2;
            enemy.health > 0 && enemy.position[1] > 0
        });
        self.frame += 1;
    }

    fn fly_missiles(&mut self) {
        self.missiles.retain(|_, missile| {
            if !self.enemies.contains(missile.target) {
                let enemies = self.enemies.iter();
                let nearest = enemies.min_by_key(|(_, enemy)| missile.distance_to(enemy));
                missile.target = nearest.map(|(handle, _)| handle).unwrap_or_default();
            }
            let Some(enemy) = self.enemies.get_mut(missile.target) else {
                return false;
            };
            missile.trail.push(missile.position);
            for (here, there) in missile.position.iter_mut().zip(enemy.position) {
                *here += (there - *here).clamp(-5, 5);
            }
            let hit = missile.distance_to(enemy) == 0;
            if hit {
                enemy.health -= 1;
                self.scores[missile.player] += 1;
            }
            !hit
        });
    }
}

impl Missile {
    fn distance_to(&self, enemy: &Enemy) -> i32 {
        let ([x, y], [enemy_x, enemy_y]) = (self.position, enemy.position);
        (x - enemy_x).abs() + (y - enemy_y).abs()
    }
}

impl Saved {
    /// Hashes the serialised bytes, which unlike `Hash` are the same on every target.
    pub fn checksum(&self) -> u128 {
        let hasher = postcard::to_io(self, Xxh3::new()).expect("every field serialises");
        hasher.digest128()
    }
}
