use pool_core::poolable;

#[poolable]
struct Bullet {
    #[reset = Some(1)]
    mistyped: u8,
}

fn main() {}
