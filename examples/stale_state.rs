//! The classic pooling bug, and the derive that rules it out.

use pool_core::Poolable;

struct Bullet {
    speed: f32,
}

impl Poolable for Bullet {
    fn reset(&mut self) {}
}

fn main() {
    let mut bullet = Bullet { speed: 9.0 };
    bullet.reset();
    println!("speed after the reset: {}", bullet.speed);
}
