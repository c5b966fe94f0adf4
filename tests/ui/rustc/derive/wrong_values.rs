use pool_core::Poolable;

fn fresh(_old: &mut u32) -> u32 {
    0
}

#[derive(Poolable)]
#[poolable(default)]
struct Bullet {
    #[reset = 3]
    lifetime: f32,
    #[reset = "Vec::new()"]
    hits: Vec<u32>,
    #[reset(vec![1])]
    name: String,
    #[reset(with = fresh)]
    returns_the_value: u32,
    #[reset(with = |_| 0)]
    closure_returns_it: u32,
    #[reset(clear, max_capacity = 1.5)]
    log: String,
}

fn main() {}
