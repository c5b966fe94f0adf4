//! Step 2: the pools, and the game that is played with them.

use pool_core::{Error, Growth, Policy, Pool, PoolHandle, PoolId, Pools, Stats, pool};

use crate::Game;
use crate::colliders::Colliders;
use crate::objects::{Bullet, DamageNumber, Enemy, Pickup, Spark};
use crate::script::Frame;

// Each entry declares a type. A policy that contradicts itself does not compile.
pool! {
    /// Doubles when it runs dry, so a low guess costs only a few growths.
    Bullets<Bullet> {
        name: "bullets", prewarm: 32, growth: Double, max: Bullet::MAX, factory: Bullet::new
    }
    /// `prewarm` is a floor, not a wall: past it, one more is made for each that is needed.
    Numbers<DamageNumber> {
        name: "numbers", prewarm: 32, growth: Step(1), factory: DamageNumber::new
    }
    /// Nobody misses an old spark, so a full pool reuses the oldest.
    Sparks<Spark> { name: "sparks", max: Spark::MAX, growth: Fixed, overflow: RecycleOldest }
}

pub struct Pooled {
    // A pool that lasts the whole game is simply a field.
    bullets: Bullets,
    numbers: Numbers,
    sparks: Sparks,
    // Those that come and go with a scene live in `Pools`, by name.
    scene: Pools,
    pickups: PoolId<Pickup>,
    shots: Colliders<PoolHandle<Bullet>>,
    score: u32,
}

impl Game for Pooled {
    /// Building a pool prewarms it, so this is done while the player looks at the menu.
    fn menu() -> Result<Self, Error> {
        let mut scene = Pools::new();
        // Here the cap is a rule of the game: never more than three.
        let pickups = pool!(<Pickup> { name: "pickups", max: Pickup::MAX, growth: Fixed });
        let pickups = scene.insert(pickups)?;
        scene.persist(pickups);
        Ok(Self {
            bullets: Bullets::new(),
            numbers: Numbers::new(),
            sparks: Sparks::new(),
            scene,
            pickups,
            shots: Colliders::with_capacity(Bullet::MAX),
            score: 0,
        })
    }

    fn load_level(&mut self, level: u32) -> Result<(), Error> {
        // The last level's enemy pools go. The pickups persist, and stay where they lie.
        self.scene.unload_scene();
        let policy = Policy::new().prewarm(16).growth(Growth::Linear);
        self.scene.create("grunts", policy, Enemy::grunt(level))?;
        self.scene.create("brutes", policy, Enemy::brute(level))?;
        Ok(())
    }

    fn play(&mut self, frame: &Frame) {
        self.update(frame.dt);
        self.spawn(frame);
        self.collide();
    }

    fn end_wave(&mut self) {
        // Every life ends and every handle goes stale, but the objects stay for the next wave.
        self.bullets.release_all();
        self.scene
            .of_type_mut::<Enemy>()
            .for_each(Pool::release_all);
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn population(&self) -> usize {
        self.stats().map(|(_, stats)| stats.in_use).sum()
    }

    fn stats(&self) -> impl Iterator<Item = (&str, Stats)> {
        let fields = [
            (self.bullets.name(), self.bullets.stats()),
            (self.numbers.name(), self.numbers.stats()),
            (self.sparks.name(), self.sparks.stats()),
        ];
        fields.into_iter().chain(self.scene.stats())
    }
}

impl Pooled {
    pub fn pickups(&self) -> usize {
        self.scene[self.pickups].in_use()
    }

    /// `retain` visits the live objects, and releases those that say they are done.
    fn update(&mut self, dt: f32) {
        self.bullets.retain(|_, bullet| bullet.update(dt));
        self.numbers.retain(|_, number| number.update(dt));
        self.sparks.retain(|_, spark| spark.update(dt));
        for enemies in self.scene.of_type_mut::<Enemy>() {
            enemies.retain(|_, enemy| enemy.update(dt));
        }
    }

    /// An object arrives already reset, so a spawn sets only what is special about this life.
    fn spawn(&mut self, frame: &Frame) {
        self.bullets.spawn_many(frame.shots, |nth, _, bullet| {
            bullet.velocity = frame.shot(nth);
        });
        for (enemies, count) in self.scene.of_type_mut::<Enemy>().zip(frame.enemies) {
            enemies.spawn_many(count, |nth, _, enemy| enemy.position = frame.gate(nth));
        }
        if let Some(position) = frame.pickup {
            // With three lying about this is `Err(Exhausted)`, and the drop is just skipped.
            let _ = self.scene[self.pickups].spawn_with(|pickup| pickup.position = position);
        }
    }

    fn collide(&mut self) {
        // A handle is `Copy` and borrows nothing, so other systems can hold on to it.
        let bullets = self.bullets.iter();
        self.shots
            .fill(bullets.map(|(shot, bullet)| (shot, bullet.position)));

        let pickups = &self.scene[self.pickups];
        for (prize, pickup) in pickups {
            for _ in self.shots.touching(pickup.position) {
                // `release_later` takes `&self`, so it works inside a loop over the same pool.
                // Only the first mark returns `true`, so two bullets score once.
                if pickups.release_later(prize) {
                    self.score += Pickup::BONUS;
                }
            }
        }

        for enemies in self.scene.of_type_mut::<Enemy>() {
            enemies.retain(|_, enemy| {
                let mut damage = 0;
                for shot in self.shots.touching(enemy.position) {
                    self.bullets.release_later(shot);
                    damage += Bullet::DAMAGE;
                }
                if damage > 0 {
                    enemy.health = enemy.health.saturating_sub(damage);
                    let _ = self.numbers.spawn_with(|n| n.show(damage, enemy.position));
                }
                if enemy.health == 0 {
                    self.score += enemy.bounty;
                    self.sparks.spawn_many(Spark::PER_KILL, |nth, _, spark| {
                        spark.launch(nth, enemy.position);
                    });
                }
                enemy.health > 0
            });
        }

        // What was marked stayed live until here.
        self.bullets.flush();
        self.scene.flush();
    }
}
