//! Step 2: the pools, and the game that is played with them.

use pool_core::{Error, Growth, Policy, Pool, PoolHandle, PoolId, Pools, Stats, pool};

use crate::game::Game;
use crate::grid::Grid;
use crate::objects::{
    Bullet, DamageNumber, DamageNumberArgs, Enemy, EnemyArgs, MAX_BULLETS, MAX_ENEMIES,
    MAX_NUMBERS, MAX_SPARKS, Pickup, Scorch, Spark, damage_text,
};
use crate::script::Frame;

// Each entry declares a type. A policy that contradicts itself does not compile.
//
// The sizes come from `Sizer`, which the tour runs. A small pool prewarms the median population
// that it advises. The two big ones prewarm its `peak`, since their growth would be a slow frame.
pool! {
    /// Doubles if it ever runs dry, so a low guess costs only a few growths.
    Bullets<Bullet> {
        name: "bullets", prewarm: 1200, growth: Double, max: MAX_BULLETS, factory: Bullet::roomy
    }
    Sparks<Spark> {
        name: "sparks", prewarm: 3300, growth: Step(64), max: MAX_SPARKS, factory: Spark::new
    }
    /// `prewarm` is a floor, not a wall: past it, a few more are built at a time.
    Numbers<DamageNumber> {
        name: "numbers", prewarm: 315, growth: Step(16), max: MAX_NUMBERS,
        factory: DamageNumber::roomy
    }
    /// Nobody misses an old mark, so a full pool reuses the oldest.
    Scorches<Scorch> { name: "scorches", max: Scorch::MAX, growth: Fixed, overflow: RecycleOldest }
}

pub struct Pooled {
    // A pool that lasts the whole game is simply a field.
    bullets: Bullets,
    numbers: Numbers,
    sparks: Sparks,
    scorches: Scorches,
    // Those that come and go with a scene live in `Pools`, by name.
    scene: Pools,
    pickups: PoolId<Pickup>,
    grid: Grid<PoolHandle<Enemy>>,
    text: String,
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
            scorches: Scorches::new(),
            scene,
            pickups,
            grid: Grid::with_capacity(2 * MAX_ENEMIES),
            text: String::with_capacity(16),
            score: 0,
        })
    }

    fn load_level(&mut self, level: u32) -> Result<(), Error> {
        // The last level's enemy pools go. The pickups persist, and stay where they lie.
        self.scene.unload_scene();
        let [grunt, brute] = Enemy::prefabs(level);
        let policy = Policy::new().max(MAX_ENEMIES);
        let crowd = policy.prewarm(36).growth(Growth::Linear);
        self.scene
            .insert(Pool::from_fn("grunts", crowd, move || grunt.roomy())?)?;
        let few = policy.prewarm(6).growth(Growth::Double);
        self.scene
            .insert(Pool::from_fn("brutes", few, move || brute.roomy())?)?;
        Ok(())
    }

    fn play(&mut self, frame: &Frame) {
        self.spawn(frame);
        self.update(frame);
        self.shoot(frame.dt);
        self.take_damage();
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
            (self.scorches.name(), self.scorches.stats()),
        ];
        fields.into_iter().chain(self.scene.stats())
    }
}

impl Pooled {
    pub fn pickups(&self) -> usize {
        self.scene[self.pickups].in_use()
    }

    /// An object arrives already reset, so a spawn sets only what is special about this life.
    fn spawn(&mut self, frame: &Frame) {
        // At the cap a burst falls short, and the extra shots are just not fired.
        let _ = self
            .bullets
            .spawn_many(frame.shots.len(), |nth, _, bullet| {
                bullet.velocity = frame.shots[nth];
            });
        for (enemies, gates) in self.scene.of_type_mut::<Enemy>().zip(&frame.enemies) {
            for &position in gates {
                let _ = enemies.spawn_from(EnemyArgs { position });
            }
        }
        if let Some(position) = frame.pickup {
            // With three lying about this is `Err(Exhausted)`, and the drop is just skipped.
            let _ = self.scene[self.pickups].spawn_with(|pickup| pickup.position = position);
        }
    }

    /// `retain` visits the live objects, and releases those that say they are done.
    fn update(&mut self, frame: &Frame) {
        self.numbers.retain(|_, number| number.update(frame.dt));
        self.sparks.retain(|_, spark| spark.update(frame.dt));
        self.scene[self.pickups].retain(|_, pickup| pickup.update(frame.drone, &mut self.score));
        for enemies in self.scene.of_type_mut::<Enemy>() {
            enemies.retain(|_, enemy| enemy.update(frame.dt));
        }
    }

    /// A handle is `Copy` and borrows nothing, so the grid and the bullets can hold on to it. It
    /// names one life, so a hit list never mistakes a reused enemy for the one that it hit.
    fn shoot(&mut self, dt: f32) {
        let enemies = self.scene.of_type::<Enemy>().flatten();
        self.grid
            .fill(enemies.map(|(target, enemy)| (target, enemy.position)));
        self.bullets
            .retain(|_, bullet| bullet.update(dt, &mut self.grid));
    }

    fn take_damage(&mut self) {
        for enemies in self.scene.of_type_mut::<Enemy>() {
            for (target, damage) in self.grid.damage().filter(|&(_, damage)| damage > 0) {
                // A handle reaches nothing in another pool: a grunt's finds no brute.
                let Some(enemy) = enemies.get_mut(target) else {
                    continue;
                };
                let (position, text) = (enemy.position, damage_text(damage, &mut self.text));
                let _ = self.numbers.spawn_from(DamageNumberArgs { position, text });
                if !enemy.survives(damage) {
                    enemies.release_later(target);
                }
            }
            // What was marked stayed live until here, and gets a last look before its reset.
            enemies.flush_with(|_, enemy| {
                self.score += enemy.bounty;
                let _ = self
                    .scorches
                    .spawn_with(|scorch| scorch.position = enemy.position);
                let _ = self.sparks.spawn_many(Spark::PER_KILL, |nth, _, spark| {
                    spark.launch(nth, enemy.position);
                });
            });
        }
    }
}
