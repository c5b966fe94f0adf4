use pool_core::{PoolOption, PoolVec, Poolable};

#[derive(Poolable)]
struct Enemy {
    #[reset]
    names: PoolVec<String>,
    #[reset]
    title: PoolOption<String>,
    #[reset(nested)]
    numbers: PoolVec<u32>,
    #[reset(clear, max_capacity = 64)]
    motto: PoolOption<String>,
    #[reset(clear, max_capacity = 64)]
    boxed: Box<PoolOption<String>>,
}

fn main() {}
