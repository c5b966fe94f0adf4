use std::cell::Cell;

use pool_core::{OwnedPooled, Pool, Poolable, Pooled, SharedPool};

#[derive(Poolable)]
struct Unsynced(#[keep] Cell<u8>);

fn share(_: &impl Sync) {}

fn pool(pool: &Pool<Unsynced>) {
    share(pool);
}

fn shared_pool(pool: &SharedPool<Unsynced>) {
    share(pool);
}

fn guard(guard: &Pooled<'_, Unsynced>) {
    share(guard);
}

fn owned_guard(guard: &OwnedPooled<Unsynced>) {
    share(guard);
}

fn main() {}
