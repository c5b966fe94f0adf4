//! `SharedPool` and its guards, as a user sees them.

#[path = "../support/mod.rs"]
mod support;

mod capacity;
mod edges;
mod guards;
mod lives;
mod memory;
mod model;
mod out_of_memory;
mod panics;
mod reentry;
mod statics;
mod stress;
mod threads;

use std::panic::resume_unwind;
use std::thread;

use pool_core::{Policy, Poolable, Pooled, SharedPool};
use support::{Call, Lab, Probe};

const CALLS: [Call; 6] = [
    Call::Build,
    Call::Closure,
    Call::Spawn,
    Call::Despawn,
    Call::Reset,
    Call::Drop,
];

/// A pool named `probes`.
fn probes(policy: Policy) -> (SharedPool<Probe>, Lab) {
    let lab = Lab::default();
    let pool = SharedPool::from_fn("probes", policy, lab.factory());
    (pool.unwrap(), lab)
}

#[track_caller]
fn hold<T: Poolable>(pool: &SharedPool<T>, count: usize) -> Vec<Pooled<'_, T>> {
    let guards: Result<_, _> = (0..count).map(|_| pool.acquire()).collect();
    guards.unwrap()
}

/// Runs `work` on a new thread, which has exited by the time this returns.
fn elsewhere<R: Send>(work: impl FnOnce() -> R + Send) -> R {
    thread::scope(|scope| scope.spawn(work).join()).unwrap_or_else(|panic| resume_unwind(panic))
}

/// Nothing is in use, and exactly `max` objects can be.
#[track_caller]
fn assert_reaches_max(pool: &SharedPool<Probe>, lab: &Lab) {
    assert_eq!(pool.in_use(), 0);
    let _guards = hold(pool, pool.max());
    assert!(pool.at_cap() && pool.acquire().is_err());
    assert_eq!(lab.objects(), pool.max());
}

/// Takes one object through every call, from its build to its drop.
fn whole_life(pool: &SharedPool<Probe>) {
    drop(pool.acquire_with(|probe| probe.configure(1)));
    pool.trim();
}
