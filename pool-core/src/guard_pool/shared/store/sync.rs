//! The primitives that loom replaces, so that its models run the real code.

#[cfg(all(test, pool_loom))]
pub(super) use loom::sync::{Mutex, MutexGuard, atomic};
#[cfg(not(all(test, pool_loom)))]
pub(super) use std::sync::{Mutex, MutexGuard, atomic};
