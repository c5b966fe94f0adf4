//! Step 1: the objects. Every field says what becomes of it between two lives.
//!
//! Try adding a field without a rule: the build stops, and says how to fix it.

use std::collections::VecDeque;
use std::fmt::Write;

use glam::Vec2;
use pool_core::Poolable;

#[derive(Poolable)]
#[poolable(default)] // `Default` from the same rules, so the values are written once
pub struct Bullet {
    #[reset = 1.0]
    lifetime: f32,
    #[reset(Vec2::ZERO)]
    pub position: Vec2,
    #[reset]
    pub velocity: Vec2,
    #[reset] // emptied, but its allocation stays
    trail: VecDeque<Vec2>,
}

impl Bullet {
    pub const DAMAGE: u32 = 12;
    pub const MAX: usize = 512;
    const TRAIL: usize = 8;

    /// With room for its whole trail, so that no life has to allocate.
    pub fn new() -> Self {
        let trail = VecDeque::with_capacity(Self::TRAIL);
        Self {
            trail,
            ..Self::default()
        }
    }

    /// Like each `update` here, returns whether the object lives on.
    pub fn update(&mut self, dt: f32) -> bool {
        self.trail.truncate(Self::TRAIL - 1);
        self.trail.push_front(self.position);
        self.position += self.velocity * dt;
        self.lifetime -= dt;
        self.lifetime > 0.0
    }
}

/// One type, many prefabs: each pool of enemies has its own template.
#[derive(Clone, Poolable)]
pub struct Enemy {
    #[reset]
    pub position: Vec2,
    #[reset(template)] // back to the prefab's value
    pub health: u32,
    #[reset(template)] // refilled in place
    waypoints: Vec<Vec2>,
    #[keep] // no life changes these
    speed: f32,
    #[keep]
    pub bounty: u32,
}

impl Enemy {
    pub fn grunt(level: u32) -> Self {
        Self {
            position: Vec2::ZERO,
            health: 30 * level,
            waypoints: vec![Vec2::ZERO],
            speed: 6.0,
            bounty: 10,
        }
    }

    pub fn brute(level: u32) -> Self {
        Self {
            position: Vec2::ZERO,
            health: 150 * level,
            waypoints: vec![Vec2::ZERO, Vec2::new(12.0, 0.0), Vec2::new(0.0, 12.0)],
            speed: 4.0,
            bounty: 75,
        }
    }

    pub fn update(&mut self, dt: f32) -> bool {
        if let Some(&next) = self.waypoints.last() {
            self.position = self.position.move_towards(next, self.speed * dt);
            self.waypoints.pop_if(|next| *next == self.position);
        }
        !self.waypoints.is_empty()
    }
}

/// Lies where it fell until it is shot.
#[derive(Default, Poolable)]
pub struct Pickup {
    #[reset]
    pub position: Vec2,
}

impl Pickup {
    pub const BONUS: u32 = 50;
    pub const MAX: usize = 3;
}

#[derive(Poolable)]
#[poolable(default)]
pub struct DamageNumber {
    #[reset = 0.5]
    lifetime: f32,
    #[reset]
    position: Vec2,
    #[reset]
    text: String,
}

impl DamageNumber {
    pub fn new() -> Self {
        let text = String::with_capacity(16);
        Self {
            text,
            ..Self::default()
        }
    }

    pub fn show(&mut self, damage: u32, position: Vec2) {
        self.position = position;
        write!(self.text, "-{damage}").expect("a `String` takes any text");
    }

    pub fn update(&mut self, dt: f32) -> bool {
        self.position.y += 2.0 * dt;
        self.lifetime -= dt;
        self.lifetime > 0.0
    }
}

#[derive(Poolable)]
#[poolable(default)]
pub struct Spark {
    #[reset = 0.75]
    lifetime: f32,
    #[reset]
    position: Vec2,
    #[reset]
    velocity: Vec2,
}

impl Spark {
    pub const PER_KILL: usize = 24;
    pub const MAX: usize = 256;

    pub fn launch(&mut self, nth: usize, position: Vec2) {
        self.position = position;
        self.velocity = Vec2::from_angle(nth as f32) * 5.0;
    }

    pub fn update(&mut self, dt: f32) -> bool {
        self.position += self.velocity * dt;
        self.lifetime -= dt;
        self.lifetime > 0.0
    }
}
