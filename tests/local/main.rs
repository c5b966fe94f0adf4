//! `LocalPool` and its guards, as a user sees them.

#[path = "../guard_pools/mod.rs"]
mod guard_pools;
#[path = "../support/mod.rs"]
mod support;

use std::cell::Cell;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::rc::Rc as Pointer;

use heap_meter::measure;
use pool_core::{LocalPool as GuardPool, LocalPooled as Guard, OwnedLocalPooled as OwnedGuard};
use support::{doubling, fixed};

const KIND: &str = "LocalPool";

/// It has no thread caches.
fn cache_size(_max_idle: usize) -> usize {
    0
}

/// Stands for another thread, which this pool cannot reach.
fn elsewhere<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Checked by the compiler. What must not compile is in `tests/ui/rustc/shared`.
const _: () = {
    const fn unwind_safe<T: UnwindSafe + RefUnwindSafe + Unpin + Debug>() {}

    unwind_safe::<GuardPool<String>>();
    unwind_safe::<Guard<'_, String>>();
    unwind_safe::<OwnedGuard<String>>();
};

#[test]
fn the_factory_need_not_be_send() {
    let built = Pointer::new(Cell::new(0));
    let counter = Pointer::clone(&built);
    let factory = move || String::with_capacity(counter.replace(counter.get() + 1));
    let pool = GuardPool::from_fn("lines", fixed(3), factory).unwrap();
    assert_eq!((built.get(), pool.built()), (3, 3));
}

#[test]
fn objects_take_one_word_more_and_are_not_padded() {
    let pool = GuardPool::<String>::new("lines", doubling(3, 4)).unwrap();
    let bytes = measure(|| pool.reserve(4)).1.bytes;
    assert_eq!(bytes, size_of::<(String, usize)>() as isize);
}
