//! The objects that own buffers, with each of those inline. They play exactly as the others do.

use arrayvec::{ArrayString, ArrayVec};
use glam::Vec2;

use crate::grid::Grid;
pub use crate::objects::{
    MAX_BULLETS, MAX_ENEMIES, MAX_NUMBERS, MAX_SPARKS, Pickup, Scorch, damage_text,
};

pub struct Bullet<Id> {
    lifetime: f32,
    position: Vec2,
    pub velocity: Vec2,
    trail: ArrayVec<Vec2, 8>,
    hits: ArrayVec<Id, 3>,
}

impl<Id: Copy + PartialEq> Bullet<Id> {
    pub const fn new() -> Self {
        Self {
            lifetime: 0.125,
            position: Vec2::ZERO,
            velocity: Vec2::ZERO,
            trail: ArrayVec::new_const(),
            hits: ArrayVec::new_const(),
        }
    }

    #[inline]
    pub fn update(&mut self, dt: f32, enemies: &mut Grid<Id>) -> bool {
        self.trail.push(self.position);
        self.position += self.velocity * dt;
        enemies.strike(self.position, |enemy| {
            if self.hits.contains(&enemy) {
                return 0;
            }
            _ = self.hits.try_push(enemy);
            12
        });
        self.lifetime -= dt;
        self.lifetime > 0.0 && !self.hits.is_full()
    }
}

#[derive(Clone, Default)]
pub struct Enemy {
    pub position: Vec2,
    pub health: u32,
    /// For how many more seconds it stands still.
    reeling: Option<f32>,
    /// Each with the seconds that it has left, and its smoke.
    burns: ArrayVec<(f32, ArrayVec<Vec2, 13>), 2>,
    speed: f32,
    pub bounty: u32,
}

impl Enemy {
    pub fn prefabs(level: u32) -> [Self; 2] {
        crate::objects::Enemy::prefabs(level).map(|prefab| Self {
            health: prefab.health,
            speed: prefab.speed,
            bounty: prefab.bounty,
            ..Self::default()
        })
    }

    pub fn update(&mut self, dt: f32) -> bool {
        match self.reeling {
            None => self.position = self.position.move_towards(Vec2::ZERO, self.speed * dt),
            Some(seconds) => self.reeling = (seconds > dt).then_some(seconds - dt),
        }
        self.burns.retain(|(lifetime, smoke)| {
            smoke.push(self.position);
            *lifetime -= dt;
            *lifetime > 0.0
        });
        self.health = self.health.saturating_sub(self.burns.len() as u32).max(1);
        self.position != Vec2::ZERO
    }

    pub fn survives(&mut self, damage: u32) -> bool {
        self.health = self.health.saturating_sub(damage);
        if damage >= 24 && !self.burns.is_full() {
            self.reeling = Some(0.05);
            self.burns.push((0.2, ArrayVec::new()));
        }
        self.health > 0
    }
}

pub struct DamageNumber {
    lifetime: f32,
    position: Vec2,
    _text: ArrayString<16>,
}

impl DamageNumber {
    pub fn new(position: Vec2, text: &str) -> Self {
        Self {
            lifetime: 0.3,
            position,
            _text: ArrayString::from(text).expect("a `u32` has at most 10 digits"),
        }
    }

    pub fn update(&mut self, dt: f32) -> bool {
        self.position.y += 2.0 * dt;
        self.lifetime -= dt;
        self.lifetime > 0.0
    }
}

pub struct Spark {
    lifetime: f32,
    position: Vec2,
    velocity: Vec2,
    trail: ArrayVec<Vec2, 16>,
}

impl Spark {
    pub const PER_KILL: usize = crate::objects::Spark::PER_KILL;

    pub fn launched(nth: usize, position: Vec2) -> Self {
        let (velocity, lifetime) = crate::objects::Spark::flight(nth);
        Self {
            lifetime,
            position,
            velocity,
            trail: ArrayVec::new(),
        }
    }

    pub fn update(&mut self, dt: f32) -> bool {
        self.trail.push(self.position);
        self.position += self.velocity * dt;
        self.lifetime -= dt;
        self.lifetime > 0.0
    }
}
