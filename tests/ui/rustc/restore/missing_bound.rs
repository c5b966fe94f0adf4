use pool_core::restorable::Restorable;
use pool_core::{Pool, Poolable};

#[derive(Restorable)]
struct World<T: Poolable> {
    #[restore(nested)] units: Pool<T>,
    #[restore(clone)] frame: u32,
}

fn main() {}
