use pool_core::Poolable;

#[derive(Default, Poolable)]
struct Bullet {
    #[reset = 3.0]
    lifetime: f32,
    #[keep]
    sprite: u32,
    homing: bool,
}

pool_core::pool! { Bullets<Bullet> { max: 512 } }

fn main() {
    Bullets::new().spawn().unwrap();
}
