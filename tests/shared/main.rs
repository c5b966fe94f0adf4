//! `SharedPool` and its guards, as a user sees them.

#[path = "../guard_pools/mod.rs"]
mod guard_pools;
#[path = "../support/mod.rs"]
mod support;

mod statics;
mod stress;
mod threads;

use std::cell::Cell;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe, resume_unwind};
use std::sync::Arc as Pointer;
use std::thread;

use pool_core::{OwnedPooled as OwnedGuard, Pooled as Guard, SharedPool as GuardPool};

const KIND: &str = "SharedPool";

/// The most objects that a thread's cache holds.
fn cache_size(max_idle: usize) -> usize {
    max_idle.min(31)
}

/// Runs `work` on a new thread, which has exited by the time this returns.
fn elsewhere<R: Send>(work: impl FnOnce() -> R + Send) -> R {
    thread::scope(|scope| scope.spawn(work).join()).unwrap_or_else(|panic| resume_unwind(panic))
}

/// Checked by the compiler. What must not compile is in `tests/ui/rustc/shared`.
const _: () = {
    const fn thread_safe<T: Send + Sync + Unpin + Debug>() {}
    const fn send<T: Send>() {}
    const fn unwind_safe<T: UnwindSafe + RefUnwindSafe>() {}

    thread_safe::<GuardPool<String>>();
    thread_safe::<Guard<'_, String>>();
    thread_safe::<OwnedGuard<String>>();
    send::<GuardPool<Vec<Cell<u8>>>>();
    unwind_safe::<GuardPool<String>>();
};
