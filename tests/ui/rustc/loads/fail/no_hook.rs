use pool_core::restorable::Restorable;
use pool_core::{Pool, PoolOption, PoolVec, Poolable, decode};
use serde::Deserialize;
use serde::de::value::{Error, UnitDeserializer};

fn begin<T>(_: &mut T) {}

#[derive(Clone, Default, Poolable)]
#[poolable(on_spawn = begin)]
struct Buff;

#[derive(Clone, Default, Poolable)]
struct Enemy {
    #[reset(clear)]
    buffs: PoolVec<Box<[Buff; 1]>>,
}

#[derive(Default, Restorable)]
struct World {
    #[restore(nested)]
    enemies: Pool<Enemy>,
}

#[derive(Default, Poolable, Deserialize)]
#[poolable(on_spawn = begin)]
struct Reply {
    #[reset(nested)]
    quoted: PoolOption<Box<Self>>,
}

fn main() {
    let mut world = World::default();
    _ = world.restore_with_hooks(&world.snapshot());
    _ = decode(&mut (Reply::default(),), UnitDeserializer::<Error>::new());
}
