use pool_core::{PoolOption, PoolVec, Poolable};

#[derive(Poolable)]
struct Enemy {
    #[reset]
    names: PoolVec<String>,
    #[reset]
    title: PoolOption<String>,
    #[reset(nested)]
    numbers: PoolVec<u32>,
}

fn main() {}
