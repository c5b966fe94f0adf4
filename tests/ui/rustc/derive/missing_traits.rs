use pool_core::Poolable;

struct Sprite;

impl Sprite {
    fn clear(&mut self) {}

    fn capacity(&self) -> usize {
        0
    }
}

#[derive(Poolable)]
#[poolable(default)]
struct Enemy {
    #[reset]
    plain: Sprite,
    #[reset(template)]
    copied: Sprite,
    #[reset(nested)]
    nested: Option<String>,
    #[reset(clear)]
    cleared: u32,
    #[reset(clear, max_capacity = 8)]
    capped: Sprite,
    #[keep]
    kept: Sprite,
}

fn main() {}
