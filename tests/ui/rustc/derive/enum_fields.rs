use pool_core::Poolable;

struct Sprite;

#[derive(Poolable)]
#[poolable(default)]
enum Brain {
    #[reset]
    Patrol {
        #[reset(with = |_| ())]
        no_default: Sprite,
        #[reset = 3]
        wrong_value: f32,
    },
    Chase(u32),
}

fn main() {}
