//! Sharing a pool moves its objects between threads, so `Sync` objects are not enough.

use std::sync::MutexGuard;

use pool_core::{Poolable, SharedPool};

#[derive(Poolable)]
struct Locked(#[keep] MutexGuard<'static, u8>);

fn share(_: &impl Sync) {}

fn shared_pool(pool: &SharedPool<Locked>) {
    share(pool);
}

fn main() {}
