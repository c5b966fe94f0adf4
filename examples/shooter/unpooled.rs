//! The same game without pools, as a careful programmer would write it.
//!
//! Objects lie unboxed in vectors that are big enough from the start. All that it allocates is what
//! a new object owns: a trail, a text or a list of waypoints.

use std::collections::VecDeque;

use pool_core::Error;

use crate::Game;
use crate::colliders::Colliders;
use crate::objects::{Bullet, DamageNumber, Enemy, Pickup, Spark};
use crate::script::Frame;

pub struct Unpooled {
    /// Each bullet, and whether it hit something this frame.
    bullets: Vec<(Bullet, bool)>,
    numbers: Vec<DamageNumber>,
    sparks: VecDeque<Spark>,
    pickups: Vec<Pickup>,
    /// Each prefab, and the enemies cloned from it.
    enemies: Vec<(Enemy, Vec<Enemy>)>,
    shots: Colliders<usize>,
    score: u32,
}

impl Game for Unpooled {
    fn menu() -> Result<Self, Error> {
        Ok(Self {
            bullets: Vec::with_capacity(Bullet::MAX),
            numbers: Vec::with_capacity(256),
            sparks: VecDeque::with_capacity(Spark::MAX),
            pickups: Vec::with_capacity(Pickup::MAX),
            enemies: Vec::new(),
            shots: Colliders::with_capacity(Bullet::MAX),
            score: 0,
        })
    }

    fn load_level(&mut self, level: u32) -> Result<(), Error> {
        let prefabs = [Enemy::grunt(level), Enemy::brute(level)];
        self.enemies = prefabs
            .map(|prefab| (prefab, Vec::with_capacity(256)))
            .into();
        Ok(())
    }

    fn play(&mut self, frame: &Frame) {
        self.update(frame.dt);
        self.spawn(frame);
        self.collide();
    }

    fn end_wave(&mut self) {
        self.bullets.clear();
        self.enemies.iter_mut().for_each(|(_, all)| all.clear());
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn population(&self) -> usize {
        let enemies: usize = self.enemies.iter().map(|(_, all)| all.len()).sum();
        enemies + self.bullets.len() + self.numbers.len() + self.sparks.len() + self.pickups.len()
    }
}

impl Unpooled {
    fn update(&mut self, dt: f32) {
        self.bullets.retain_mut(|(bullet, _)| bullet.update(dt));
        self.numbers.retain_mut(|number| number.update(dt));
        self.sparks.retain_mut(|spark| spark.update(dt));
        for (_, enemies) in &mut self.enemies {
            enemies.retain_mut(|enemy| enemy.update(dt));
        }
    }

    fn spawn(&mut self, frame: &Frame) {
        for nth in 0..frame.shots {
            let mut bullet = Bullet::new();
            bullet.velocity = frame.shot(nth);
            self.bullets.push((bullet, false));
        }
        for ((prefab, enemies), count) in self.enemies.iter_mut().zip(frame.enemies) {
            for nth in 0..count {
                let mut enemy = prefab.clone();
                enemy.position = frame.gate(nth);
                enemies.push(enemy);
            }
        }
        if self.pickups.len() < Pickup::MAX {
            self.pickups
                .extend(frame.pickup.map(|position| Pickup { position }));
        }
    }

    fn collide(&mut self) {
        let positions = self.bullets.iter().map(|(bullet, _)| bullet.position);
        self.shots.fill(positions.enumerate());

        self.pickups.retain(|pickup| {
            let hit = self.shots.touching(pickup.position).next().is_some();
            if hit {
                self.score += Pickup::BONUS;
            }
            !hit
        });

        for (_, enemies) in &mut self.enemies {
            enemies.retain_mut(|enemy| {
                let mut damage = 0;
                for shot in self.shots.touching(enemy.position) {
                    self.bullets[shot].1 = true;
                    damage += Bullet::DAMAGE;
                }
                if damage > 0 {
                    enemy.health = enemy.health.saturating_sub(damage);
                    let mut number = DamageNumber::new();
                    number.show(damage, enemy.position);
                    self.numbers.push(number);
                }
                if enemy.health == 0 {
                    self.score += enemy.bounty;
                    for nth in 0..Spark::PER_KILL {
                        if self.sparks.len() == Spark::MAX {
                            self.sparks.pop_front();
                        }
                        let mut spark = Spark::default();
                        spark.launch(nth, enemy.position);
                        self.sparks.push_back(spark);
                    }
                }
                enemy.health > 0
            });
        }

        self.bullets.retain(|&(_, spent)| !spent);
    }
}
