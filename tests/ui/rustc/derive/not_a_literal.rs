use pool_core::Poolable;

#[derive(Poolable)]
struct Bullet {
    #[reset = None]
    target: Option<u32>,
    #[reset = -1]
    bounces: i8,
    #[reset = 0u8]
    team: u8,
    #[reset = Vec::<u8>::with_capacity(4 * 2)]
    hits: Vec<u8>,
}

fn main() {}
