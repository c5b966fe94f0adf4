//! What the `static` and `thread_local` forms of `pool!` need.

use alloc::sync::Arc;
use std::sync::OnceLock;
use std::thread::LocalKey;
pub use std::thread_local;

use crate::Policy;
use crate::blueprint::{Blueprint, LocalBlueprint};
pub use crate::guard_pool::local::ThreadSlot;
pub use crate::{StaticPool, ThreadLocalPool};

pub const fn static_pool<T>(
    policy: Policy,
    name: fn() -> Arc<str>,
    blueprint: fn() -> Blueprint<T>,
) -> StaticPool<T> {
    StaticPool {
        pool: OnceLock::new(),
        policy,
        name,
        blueprint,
    }
}

pub const fn thread_local_pool<T>(
    slot: &'static LocalKey<ThreadSlot<T>>,
    policy: Policy,
    name: fn() -> Arc<str>,
    blueprint: fn() -> LocalBlueprint<T>,
) -> ThreadLocalPool<T> {
    ThreadLocalPool {
        slot,
        policy,
        name,
        blueprint,
    }
}
