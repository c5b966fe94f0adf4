//! The same game without pools, as a careful programmer would write it.
//!
//! Objects lie unboxed in vectors that are big enough from the start, and leave by `swap_remove`.
//! All that it allocates is what an object owns, once and at the size that its life needs: a trail,
//! a text, and only when needed a hit list or a burn. It shares the objects' code, so within one life
//! an enemy even reuses its burns.
//!
//! The pools' whole gain is those allocations. It shrinks with longer lives or a faster allocator.
//! `inline/` plays this file again, with objects that allocate nothing.

use std::collections::VecDeque;

use pool_core::Error;

use super::objects::{
    Bullet, DamageNumber, Enemy, MAX_BULLETS, MAX_ENEMIES, MAX_NUMBERS, MAX_SPARKS, Pickup, Scorch,
    Spark, damage_text,
};
use crate::game::Game;
use crate::grid::Grid;
use crate::script::Frame;

/// What a hit list remembers, since an enemy's index changes when another is removed.
type Serial = u32;

pub struct Unpooled {
    bullets: Vec<Bullet<Serial>>,
    numbers: Vec<DamageNumber>,
    sparks: Vec<Spark>,
    /// Oldest first.
    scorches: VecDeque<Scorch>,
    pickups: Vec<Pickup>,
    /// Each prefab, and the enemies cloned from it.
    enemies: Vec<(Enemy, Vec<(Serial, Enemy)>)>,
    last_serial: Serial,
    grid: Grid<Serial>,
    text: String,
    score: u32,
}

impl Game for Unpooled {
    fn menu() -> Result<Self, Error> {
        Ok(Self {
            bullets: Vec::with_capacity(MAX_BULLETS),
            numbers: Vec::with_capacity(MAX_NUMBERS),
            sparks: Vec::with_capacity(MAX_SPARKS),
            scorches: VecDeque::with_capacity(Scorch::MAX),
            pickups: Vec::with_capacity(Pickup::MAX),
            enemies: Vec::new(),
            last_serial: 0,
            grid: Grid::with_capacity(2 * MAX_ENEMIES),
            text: String::with_capacity(16),
            score: 0,
        })
    }

    fn load_level(&mut self, level: u32) -> Result<(), Error> {
        let prefabs = Enemy::prefabs(level);
        self.enemies = prefabs
            .map(|prefab| (prefab, Vec::with_capacity(MAX_ENEMIES)))
            .into();
        Ok(())
    }

    fn play(&mut self, frame: &Frame) {
        self.spawn(frame);
        self.update(frame);
        self.shoot(frame.dt);
        self.take_damage();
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
        let effects = self.numbers.len() + self.sparks.len() + self.scorches.len();
        enemies + effects + self.bullets.len() + self.pickups.len()
    }
}

impl Unpooled {
    fn spawn(&mut self, frame: &Frame) {
        self.bullets.extend(frame.shots.iter().map(|&velocity| {
            let mut bullet = Bullet::new();
            bullet.velocity = velocity;
            bullet
        }));
        for ((prefab, enemies), gates) in self.enemies.iter_mut().zip(&frame.enemies) {
            for &position in gates {
                let mut enemy = prefab.clone();
                enemy.position = position;
                self.last_serial += 1;
                enemies.push((self.last_serial, enemy));
            }
        }
        if self.pickups.len() < Pickup::MAX {
            self.pickups
                .extend(frame.pickup.map(|position| Pickup { position }));
        }
    }

    fn update(&mut self, frame: &Frame) {
        swap_retain(&mut self.numbers, |number| number.update(frame.dt));
        swap_retain(&mut self.sparks, |spark| spark.update(frame.dt));
        swap_retain(&mut self.pickups, |pickup| {
            pickup.update(frame.drone, &mut self.score)
        });
        for (_, enemies) in &mut self.enemies {
            swap_retain(enemies, |(_, enemy)| enemy.update(frame.dt));
        }
    }

    fn shoot(&mut self, dt: f32) {
        let enemies = self.enemies.iter().flat_map(|(_, all)| all);
        self.grid
            .fill(enemies.map(|(target, enemy)| (*target, enemy.position)));
        swap_retain(&mut self.bullets, |bullet| {
            bullet.update(dt, &mut self.grid)
        });
    }

    fn take_damage(&mut self) {
        let mut damage = self.grid.damage();
        for (_, enemies) in &mut self.enemies {
            for ((_, enemy), (_, damage)) in enemies.iter_mut().zip(&mut damage) {
                if damage == 0 {
                    continue;
                }
                let text = damage_text(damage, &mut self.text);
                self.numbers.push(DamageNumber::new(enemy.position, text));
                if !enemy.survives(damage) {
                    self.score += enemy.bounty;
                    let position = enemy.position;
                    if self.scorches.len() == Scorch::MAX {
                        self.scorches.pop_front();
                    }
                    self.scorches.push_back(Scorch { position });
                    let launch = |nth| Spark::launched(nth, position);
                    self.sparks.extend((0..Spark::PER_KILL).map(launch));
                }
            }
            swap_retain(enemies, |(_, enemy)| enemy.health > 0);
        }
    }
}

/// `retain_mut` that fills each gap with the last element, instead of shifting the rest.
fn swap_retain<T>(all: &mut Vec<T>, mut keep: impl FnMut(&mut T) -> bool) {
    let mut index = 0;
    while let Some(element) = all.get_mut(index) {
        if keep(element) {
            index += 1;
        } else {
            all.swap_remove(index);
        }
    }
}
