//! What `SharedPool` and `LocalPool` both promise. The suites `shared` and `local` each run it all,
//! and say at their root which pool, guards and pointer are meant.

mod arguments;
mod capacity;
mod defaults;
mod edges;
mod guards;
mod lives;
mod max_idle;
mod max_idle_bytes;
mod memory;
mod model;
mod out_of_memory;
mod panics;
mod reentry;

use pool_core::{Policy, Poolable};

use crate::support::{Call, Lab, Probe};
use crate::{Guard, GuardPool};

pub const CALLS: [Call; 6] = [
    Call::Build,
    Call::Closure,
    Call::Spawn,
    Call::Despawn,
    Call::Reset,
    Call::Drop,
];

/// What a pool calls on a live probe that it does not keep.
pub fn last_calls(id: usize) -> [(Call, usize); 3] {
    [Call::Despawn, Call::Reset, Call::Drop].map(|call| (call, id))
}

/// A pool named `probes`.
pub fn probes(policy: Policy) -> (GuardPool<Probe>, Lab) {
    let lab = Lab::default();
    let pool = GuardPool::from_fn("probes", policy, lab.factory());
    (pool.unwrap(), lab)
}

#[track_caller]
pub fn hold<T: Poolable>(pool: &GuardPool<T>, count: usize) -> Vec<Guard<'_, T>> {
    let guards: Result<_, _> = (0..count).map(|_| pool.acquire()).collect();
    guards.unwrap()
}

/// Nothing is in use, and exactly `max` objects can be.
#[track_caller]
pub fn assert_reaches_max(pool: &GuardPool<Probe>, lab: &Lab) {
    assert_eq!(pool.in_use(), 0);
    let _guards = hold(pool, pool.max());
    assert!(pool.at_cap() && pool.acquire().is_err());
    assert_eq!(lab.objects(), pool.max());
}

/// Takes one object through every call, from its build to its drop.
pub fn whole_life(pool: &GuardPool<Probe>) {
    drop(pool.acquire_with(|probe| probe.configure(1)));
    pool.trim();
}
