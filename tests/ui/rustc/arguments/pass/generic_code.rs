//! Generic code that spawns without arguments needs no new bound.

use pool_core::{Pool, Poolable, pool};

fn spawn<T: Poolable>(pool: &mut Pool<T>) -> bool {
    pool.spawn().is_ok()
}

#[derive(Default, Poolable)]
struct Generic<T>(#[reset(nested)] T);

fn main() {
    assert!(spawn(&mut pool!(<Generic<String>>)));
}
