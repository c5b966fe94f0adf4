use pool_core::poolable;

#[poolable(defalt)]
struct Bullet {
    forgotten: u8,
    #[reset = self.speed / 2.0]
    speed: f32,
    #[keep(None)]
    kept: Option<u8>,
}

#[poolable]
enum State {
    Chasing(#[reset = -1] i8),
}

fn main() {}
