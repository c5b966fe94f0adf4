use pool_core::{PoolOption, PoolVec, Poolable, pool};

#[derive(Default, Poolable)]
struct Label {
    #[reset(required)]
    size: u8,
}

#[derive(Default, Poolable)]
struct Generic<T>(#[reset(nested)] T);

fn main() {
    let _ = pool!(<Generic<Label>>).spawn();
    let _ = pool!(<Label>).spawn();
    let _ = pool!(<Box<Label>>).spawn_with(|_| {});
    let _ = pool!(<[Label; 2]>).spawn_many(1, |_, _, _| {});
    let _ = PoolVec::<Label>::new().push_with(|_| {});
    let _ = PoolOption::<Label>::new().insert_with(|_| {});
}
