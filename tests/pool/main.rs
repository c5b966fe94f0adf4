//! `Policy`, `Pool` and `PoolHandle`, as a user sees them.

#[path = "../support/mod.rs"]
mod support;

mod capacity;
mod deferred;
mod edges;
mod ended_lives;
mod engine;
mod free_slots;
mod growth;
mod handles;
mod iteration;
mod lookup;
mod memory;
mod model;
mod out_of_memory;
mod panics;
mod parallel;
mod parked_in_rollback;
mod policy;
mod poolable;
mod release;
mod restore_in_update;
mod rollback;
mod side_table;
#[cfg(feature = "spawn-sites")]
mod sites;
mod snapshots;
mod sources;
mod spawn;
mod standard_error;
mod traits;

use pool_core::{Overflow, Policy, Pool, PoolHandle};
use proptest::prelude::Strategy;
use support::random::policies;
use support::{Lab, Probe};

type Handle = PoolHandle<Probe>;

/// A pool named `probes`. Until something panics or is trimmed, a probe's `id` is its slot.
fn probes(policy: Policy) -> (Pool<Probe>, Lab) {
    let lab = Lab::default();
    (Pool::from_fn("probes", policy, lab.factory()).unwrap(), lab)
}

const fn recycling(policy: Policy) -> Policy {
    policy.overflow(Overflow::RecycleOldest)
}

/// Any size and growth: unordered, ordered or recycling.
fn pool_policies() -> impl Strategy<Value = Policy> {
    (policies(200), 0..3_usize).prop_map(|(p, mode)| [p, p.ordered(true), recycling(p)][mode])
}

fn spawn(pool: &mut Pool<Probe>, value: usize) -> Handle {
    pool.spawn_with(|probe| probe.configure(value)).unwrap()
}

/// Spawns probes with the values `0..count`.
fn fill(pool: &mut Pool<Probe>, count: usize) -> Vec<Handle> {
    (0..count).map(|value| spawn(pool, value)).collect()
}

/// The live values in slot order.
fn values(pool: &Pool<Probe>) -> Vec<usize> {
    pool.values().map(Probe::visit).collect()
}

/// The live values in spawn order.
fn by_age(pool: &Pool<Probe>) -> Vec<usize> {
    let probes = pool.oldest_first().unwrap();
    probes.map(|(_, probe)| probe.visit()).collect()
}
