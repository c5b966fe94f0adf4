//! Step 1: the objects. Every field says what becomes of it between two lives.
//!
//! Try adding a field without a rule, or leaving out a `required` one in `pooled.rs`: the build
//! stops, and says how to fix it.

use std::fmt::Write;

use glam::Vec2;
use pool_core::{PoolHandle, PoolVec, Poolable};

use crate::grid::Grid;

pub const MAX_BULLETS: usize = 1536;
pub const MAX_ENEMIES: usize = 128;
pub const MAX_NUMBERS: usize = 512;
pub const MAX_SPARKS: usize = 4096;

/// A pellet of flak. `Id` is how it remembers an enemy: the game without pools has no handles.
#[derive(Poolable)]
#[poolable(default)] // `Default` from the same rules, so the values are written once
pub struct Bullet<Id = PoolHandle<Enemy>> {
    #[reset = 0.125]
    lifetime: f32,
    #[reset(Vec2::ZERO)]
    pub position: Vec2,
    #[reset]
    pub velocity: Vec2,
    #[reset] // emptied, but its allocation stays
    trail: Vec<Vec2>,
    #[reset]
    hits: Vec<Id>,
}

impl<Id: Copy + PartialEq> Bullet<Id> {
    const DAMAGE: u32 = 12;
    const PIERCES: usize = 3;

    /// With room for its whole trail.
    pub fn new() -> Self {
        let trail = Vec::with_capacity(8);
        Self {
            trail,
            ..Self::default()
        }
    }

    /// With room for its hits too, so that no life has to allocate.
    pub fn roomy() -> Self {
        let hits = Vec::with_capacity(Self::PIERCES);
        Self {
            hits,
            ..Self::new()
        }
    }

    /// Like each `update` here, returns whether the object lives on.
    #[inline]
    pub fn update(&mut self, dt: f32, enemies: &mut Grid<Id>) -> bool {
        self.trail.push(self.position);
        self.position += self.velocity * dt;
        enemies.strike(self.position, |enemy| self.hit(enemy));
        self.lifetime -= dt;
        self.lifetime > 0.0 && self.hits.len() < Self::PIERCES
    }

    /// Returns the damage: it hurts each enemy only once.
    fn hit(&mut self, enemy: Id) -> u32 {
        if self.hits.contains(&enemy) {
            return 0;
        }
        if self.hits.len() < Self::PIERCES {
            self.hits.push(enemy);
        }
        Self::DAMAGE
    }
}

/// One type, many prefabs: each pool of enemies has its own template.
#[derive(Clone, Default, Poolable)]
pub struct Enemy {
    #[reset(required)] // every spawn must give it, in an `EnemyArgs`
    pub position: Vec2,
    #[reset(template)] // back to the prefab's value
    pub health: u32,
    #[reset(nested)] // by its own rules
    brain: Brain,
    #[reset(nested)] // a `Vec` would drop each burn, and its smoke with it
    burns: PoolVec<Burn>,
    #[keep] // no life changes these
    pub speed: f32,
    #[keep]
    pub bounty: u32,
}

#[derive(Clone, Default, Poolable)]
enum Brain {
    #[default]
    #[reset] // every life starts here
    Charging,
    Reeling {
        seconds: f32,
    },
}

impl Enemy {
    const MAX_BURNS: usize = 2;

    /// The grunt and the brute.
    pub fn prefabs(level: u32) -> [Self; 2] {
        [(20, 14.0, 10), (300, 8.0, 75)].map(|(health, speed, bounty)| Self {
            health: health + 10 * level,
            speed,
            bounty,
            ..Self::default()
        })
    }

    /// A copy with all its burns built and parked, so that no life has to allocate.
    pub fn roomy(&self) -> Self {
        let mut enemy = self.clone();
        for _ in 0..Self::MAX_BURNS {
            enemy.burns.push_with(|_| {});
        }
        enemy.burns.clear();
        enemy
    }

    /// It is gone once it reaches the turret.
    pub fn update(&mut self, dt: f32) -> bool {
        match &mut self.brain {
            Brain::Charging => {
                self.position = self.position.move_towards(Vec2::ZERO, self.speed * dt);
            }
            Brain::Reeling { seconds } if *seconds > dt => *seconds -= dt,
            Brain::Reeling { .. } => self.brain = Brain::Charging,
        }
        self.burns.retain_mut(|burn| burn.update(dt, self.position));
        self.health = self.health.saturating_sub(self.burns.len() as u32).max(1);
        self.position != Vec2::ZERO
    }

    /// Takes the damage. A heavy blow stops it for a moment, and sets it on fire.
    pub fn survives(&mut self, damage: u32) -> bool {
        self.health = self.health.saturating_sub(damage);
        if damage >= 24 && self.burns.len() < Self::MAX_BURNS {
            self.brain = Brain::Reeling { seconds: 0.05 };
            self.burns.push_with(|_| {});
        }
        self.health > 0
    }
}

/// An effect on an enemy, which costs it health in each frame but never kills.
#[derive(Clone, Poolable)]
struct Burn {
    #[reset = 0.2]
    lifetime: f32,
    #[reset]
    smoke: Vec<Vec2>,
}

impl Default for Burn {
    /// A new element is reset before its first life, so only the room matters here.
    fn default() -> Self {
        let smoke = Vec::with_capacity(13);
        Self {
            lifetime: 0.0,
            smoke,
        }
    }
}

impl Burn {
    fn update(&mut self, dt: f32, position: Vec2) -> bool {
        self.smoke.push(position);
        self.lifetime -= dt;
        self.lifetime > 0.0
    }
}

#[derive(Poolable)]
#[poolable(default)]
pub struct DamageNumber {
    #[reset = 0.3]
    lifetime: f32,
    #[reset(required)]
    position: Vec2,
    #[reset(required, by_ref)] // given as a `&str`, and copied into the old buffer
    text: String,
}

impl DamageNumber {
    pub fn new(position: Vec2, text: &str) -> Self {
        Self {
            position,
            text: text.into(),
            ..Self::default()
        }
    }

    /// With room for any text.
    pub fn roomy() -> Self {
        let text = String::with_capacity(16);
        Self {
            text,
            ..Self::default()
        }
    }

    pub fn update(&mut self, dt: f32) -> bool {
        self.position.y += 2.0 * dt;
        self.lifetime -= dt;
        self.lifetime > 0.0
    }
}

/// The text for `damage`, written over whatever `buffer` held.
pub fn damage_text(damage: u32, buffer: &mut String) -> &str {
    buffer.clear();
    write!(buffer, "-{damage}").expect("a `String` takes any text");
    buffer
}

#[derive(Poolable)]
#[poolable(default)]
pub struct Spark {
    #[reset]
    lifetime: f32,
    #[reset]
    position: Vec2,
    #[reset]
    velocity: Vec2,
    #[reset]
    trail: Vec<Vec2>,
}

impl Spark {
    pub const PER_KILL: usize = 64;

    /// With room for the longest trail.
    pub fn new() -> Self {
        let trail = Vec::with_capacity(16);
        Self {
            trail,
            ..Self::default()
        }
    }

    /// For the game without pools: launched, and with room for its own trail only.
    pub fn launched(nth: usize, position: Vec2) -> Self {
        let mut spark = Self::default();
        spark.launch(nth, position);
        spark.trail = Vec::with_capacity((spark.lifetime * 60.0) as usize + 1);
        spark
    }

    pub fn launch(&mut self, nth: usize, position: Vec2) {
        self.position = position;
        (self.velocity, self.lifetime) = Self::flight(nth);
    }

    /// A velocity and a lifetime. Most burn out within a few frames, and a few last a quarter of a second.
    pub fn flight(nth: usize) -> (Vec2, f32) {
        let (column, row) = ((nth % 8) as f32, (nth / 8) as f32);
        let lifetime = (column + 1.0) * (row + 1.0) / 256.0;
        (Vec2::new(column, row) - 3.5, lifetime)
    }

    pub fn update(&mut self, dt: f32) -> bool {
        self.trail.push(self.position);
        self.position += self.velocity * dt;
        self.lifetime -= dt;
        self.lifetime > 0.0
    }
}

/// Marks where an enemy died.
#[derive(Default, Poolable)]
pub struct Scorch {
    #[reset]
    pub position: Vec2,
}

impl Scorch {
    pub const MAX: usize = 256;
}

/// Lies where it fell until the player's drone collects it.
#[derive(Default, Poolable)]
pub struct Pickup {
    #[reset]
    pub position: Vec2,
}

impl Pickup {
    pub const MAX: usize = 3;

    pub fn update(&self, drone: Vec2, score: &mut u32) -> bool {
        let collected = self.position.distance(drone) < 1.0;
        *score += if collected { 50 } else { 0 };
        !collected
    }
}
