//! Sweeps a gun up and down a wall for five simulated seconds, without a window.

use pool_core::Exhausted;
use rapier_example::{BulletArgs, Range};
use rapier2d::prelude::*;

fn main() -> Result<(), Exhausted> {
    let mut range = Range::default();
    let wall = RigidBodyBuilder::fixed().translation(Vector::new(20.0, 0.0));
    range.world.insert(wall, ColliderBuilder::cuboid(1.0, 5.0));

    let mut hits = 0;
    for shots in 1..=300 {
        let aim = Vector::from_angle(0.1 + 0.4 * (shots as f32 / 20.0).sin());
        let (from, velocity) = (Vector::ZERO, aim * 30.0);
        range.bullets.spawn_from(BulletArgs { from, velocity })?;
        hits += range.step();
        if shots % 60 == 0 {
            let (bodies, stats) = (range.world.bodies.len(), range.bullets.stats());
            println!("{shots} shots, {hits} hits, {bodies} bodies; {stats}");
        }
    }

    range.bullets.release_all();
    range.sync();
    println!("bodies after clearing: {}", range.world.bodies.len());
    Ok(())
}
