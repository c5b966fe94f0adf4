//! The pools and the rules of the game. Nothing here needs a window.

use std::f32::consts::TAU;

use macroquad::prelude::*;
use macroquad::rand::gen_range;
use pool_core::restorable::Restorable;
use pool_core::{Poolable, SpawnRate, pool};
use serde::{Deserialize, Serialize};

pub const ARENA: Vec2 = vec2(1120.0, 700.0);
pub const ENEMY_RADIUS: f32 = 22.0;
pub const SHIP_COLOR: Color = Color::new(0.25, 0.75, 1.0, 1.0);
const ENEMY_COLORS: [Color; 3] = [
    Color::new(1.0, 0.25, 0.55, 1.0),
    Color::new(0.7, 0.4, 1.0, 1.0),
    Color::new(1.0, 0.55, 0.15, 1.0),
];

#[derive(Clone, Default, Poolable, Serialize, Deserialize)]
pub struct Bullet {
    #[reset(required)]
    pub position: Vec2,
    #[reset(required)]
    pub velocity: Vec2,
    #[reset(required)]
    #[serde(with = "Rgba")]
    pub color: Color,
}

#[derive(Clone, Default, Poolable, Serialize, Deserialize)]
pub struct Spark {
    #[reset(required, nested)]
    pub body: Bullet,
    #[reset(required)]
    pub lifetime: f32,
}

// What is random comes from the spawn. A rule would roll its dice when the previous life ends, and
// leave the result in a parked object, which no save holds.
#[derive(Clone, Default, Poolable, Serialize, Deserialize)]
pub struct Enemy {
    #[reset(required)]
    pub position: Vec2,
    #[reset(required)]
    pub destination: Vec2,
    #[reset(required)]
    #[serde(with = "Rgba")]
    pub color: Color,
    #[reset]
    pub angle: f32,
    #[reset = 1.0]
    pub health: f32,
    #[reset = 0.5]
    reload: f32,
}

/// macroquad's `Color` has no serde support of its own.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Color")]
struct Rgba {
    r: f32,
    g: f32,
    b: f32,
    a: f32,
}

pool! {
    pub Shots<Bullet> { name: "shots", prewarm: 512, growth: Double, max: 2048 }
    pub Flak<Bullet> { name: "flak", prewarm: 256, growth: Linear, max: 2048 }
    // Nobody misses an old spark, so a new explosion is never refused.
    pub Sparks<Spark> { name: "sparks", growth: Fixed, max: 4096, overflow: RecycleOldest }
    // The cap is a rule of the game: no more than this many at once.
    pub Enemies<Enemy> { name: "enemies", growth: Fixed, max: 12 }
}

/// What the player asks for in one frame.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    pub steer: Vec2,
    pub target: Vec2,
    pub firing: bool,
}

#[derive(Clone, Poolable, Serialize, Deserialize)]
#[poolable(default)]
#[serde(default)]
pub struct Ship {
    #[reset(ARENA / 2.0)]
    pub position: Vec2,
    #[reset(Vec2::X)]
    pub aim: Vec2,
    #[reset = 1.0]
    pub shield: f32,
    #[reset]
    pub score: u32,
    #[keep]
    pub best_score: u32,
    // A loaded game starts these two timers afresh.
    #[reset(SpawnRate::new(1500.0, 80))]
    #[serde(skip)]
    gun: SpawnRate,
    #[reset(SpawnRate::new(1.8, 1))]
    #[serde(skip)]
    attackers: SpawnRate,
}

/// Its snapshot is what a save file holds, in this order.
#[derive(Default, Restorable)]
#[restore(derive(Serialize, Deserialize))]
pub struct Game {
    #[restore(clone)]
    pub ship: Ship,
    #[restore(nested)]
    pub shots: Shots,
    #[restore(nested)]
    pub flak: Flak,
    #[restore(nested)]
    pub sparks: Sparks,
    #[restore(nested)]
    pub enemies: Enemies,
}

impl Game {
    pub fn is_over(&self) -> bool {
        self.ship.shield <= 0.0
    }

    /// Starts again with the objects that the pools have already built.
    pub fn restart(&mut self) {
        self.ship.reset();
        self.shots.release_all();
        self.flak.release_all();
        self.sparks.release_all();
        self.enemies.release_all();
    }

    pub fn update(&mut self, controls: Controls, dt: f32) {
        if !self.is_over() {
            self.fly_ship(controls, dt);
            self.move_enemies(dt);
            self.move_shots(dt);
            self.move_flak(dt);
        }
        self.sparks.retain(|_, spark| {
            spark.body.velocity *= 1.0 - 1.6 * dt;
            spark.lifetime -= dt;
            spark.body.fly(dt) && spark.lifetime > 0.0
        });
    }

    fn fly_ship(&mut self, controls: Controls, dt: f32) {
        let ship = &mut self.ship;
        let step = controls.steer.normalize_or_zero() * 280.0 * dt;
        ship.position = (ship.position + step).clamp(Vec2::ZERO, ARENA);
        ship.aim = (controls.target - ship.position).normalize_or(ship.aim);
        ship.shield = (ship.shield + 0.04 * dt).min(1.0);
        if controls.firing {
            for _ in 0..ship.gun.tick(dt) {
                let spread = Vec2::from_angle(gen_range(-0.3, 0.3) + gen_range(-0.3, 0.3));
                let velocity = ship.aim.rotate(spread) * gen_range(380.0, 520.0);
                // Here and below, the game goes on without what a full pool refuses.
                let _ = self.shots.spawn_from(BulletArgs {
                    position: ship.position + velocity * gen_range(0.03, 0.03 + dt),
                    velocity,
                    color: SHIP_COLOR,
                });
            }
        }
    }

    fn move_enemies(&mut self, dt: f32) {
        for _ in 0..self.ship.attackers.tick(dt) {
            let _ = self.enemies.spawn_from(EnemyArgs {
                position: ARENA / 2.0 + any_direction() * ARENA * 0.75,
                destination: ARENA * vec2(gen_range(0.1, 0.9), gen_range(0.15, 0.85)),
                color: ENEMY_COLORS[gen_range(0, ENEMY_COLORS.len())],
            });
        }
        for enemy in self.enemies.values_mut() {
            enemy.position = enemy.position.lerp(enemy.destination, 0.6 * dt);
            enemy.angle += dt;
            enemy.reload -= dt;
            if enemy.reload <= 0.0 {
                enemy.reload = 0.8;
                for n in 0..24 {
                    let _ = self.flak.spawn_from(BulletArgs {
                        position: enemy.position,
                        velocity: Vec2::from_angle(enemy.angle + n as f32 * TAU / 24.0) * 85.0,
                        color: enemy.color,
                    });
                }
            }
        }
    }

    fn move_shots(&mut self, dt: f32) {
        self.shots.retain(|_, shot| {
            let mut enemies = self.enemies.values_mut();
            match enemies.find(|enemy| enemy.position.distance(shot.position) < ENEMY_RADIUS) {
                Some(enemy) => {
                    enemy.health -= 0.006;
                    explode(&mut self.sparks, shot.position, GOLD, 2);
                    false
                }
                None => shot.fly(dt),
            }
        });
        self.enemies.retain(|_, enemy| {
            let alive = enemy.health > 0.0;
            if !alive {
                explode(&mut self.sparks, enemy.position, enemy.color, 1400);
                self.ship.score += 1;
                self.ship.best_score = self.ship.best_score.max(self.ship.score);
            }
            alive
        });
    }

    fn move_flak(&mut self, dt: f32) {
        self.flak.retain(|_, flak| {
            let hit = flak.position.distance(self.ship.position) < 8.0;
            if hit {
                self.ship.shield -= 0.08;
                explode(&mut self.sparks, flak.position, WHITE, 60);
            }
            !hit && flak.fly(dt)
        });
        if self.is_over() {
            explode(&mut self.sparks, self.ship.position, SHIP_COLOR, 3000);
        }
    }
}

impl Bullet {
    /// Moves on, and says whether it is still in the arena.
    fn fly(&mut self, dt: f32) -> bool {
        self.position += self.velocity * dt;
        Rect::new(0.0, 0.0, ARENA.x, ARENA.y).contains(self.position)
    }
}

fn explode(sparks: &mut Sparks, position: Vec2, color: Color, count: usize) {
    for _ in 0..count {
        let body = BulletArgs {
            position,
            velocity: any_direction() * gen_range(20.0, 340.0),
            color,
        };
        let lifetime = gen_range(0.5, 1.6);
        let _ = sparks.spawn_from(SparkArgs { body, lifetime });
    }
}

fn any_direction() -> Vec2 {
    Vec2::from_angle(gen_range(0.0, TAU))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_idle_ship_is_lost_and_a_restart_keeps_the_objects() {
        let mut game = Game::default();
        game.ship.best_score = 7;
        let lost = (0..60 * 120).any(|_| {
            game.update(Controls::default(), 1.0 / 60.0);
            game.is_over()
        });
        assert!(lost);

        let built = game.flak.capacity();
        game.restart();
        assert!(!game.is_over());
        assert_eq!((game.flak.in_use(), game.flak.capacity()), (0, built));
        assert_eq!(game.ship.best_score, 7);
    }
}
