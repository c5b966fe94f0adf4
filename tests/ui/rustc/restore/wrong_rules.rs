use pool_core::restorable::Restorable;
use pool_core::{Pool, Poolable, Pools, pool};

#[derive(Default, Poolable)]
struct NotClone;

pool! { Sounds<NotClone>; }

// One error each, however often the snapshot is used.
#[derive(Restorable)]
#[restore(derive(Clone, Debug))]
struct World {
    #[restore(nested)] frame: u32,
    #[restore(nested)] sounds: Sounds,
    #[restore(nested)] scene: Pools,
}

fn roll_back(world: &mut World) {
    let saved = world.snapshot().clone();
    world.restore(&saved).unwrap();
}

#[derive(Restorable)]
struct Cloned {
    #[restore(clone)] names: Pool<String>,
}

fn main() {}
