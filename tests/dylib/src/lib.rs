//! The dynamic library. Its copy of `pool-core` numbers threads and lives by itself, as the host's does.

use pool_core::{Policy, Pool, PoolId, Pools, SharedPool};

/// Gives this thread an id in the library's copy, as a plugin with pools of its own would.
#[unsafe(no_mangle)]
pub fn make_pool() -> Box<SharedPool<String>> {
    let pool = SharedPool::new("plugin's", Policy::new().max(2)).unwrap();
    drop(pool.acquire());
    Box::new(pool)
}

/// Runs one life, and tells whether the pool allowed it.
#[unsafe(no_mangle)]
pub fn cycle(pool: &SharedPool<String>) -> bool {
    pool.acquire().is_ok()
}

/// Adds a pool that has one life.
#[unsafe(no_mangle)]
pub fn add_pool(pools: &mut Pools, name: &str) -> PoolId<String> {
    let mut pool = Pool::new(name, Policy::new()).unwrap();
    pool.spawn().unwrap();
    pools.insert(pool).unwrap()
}
