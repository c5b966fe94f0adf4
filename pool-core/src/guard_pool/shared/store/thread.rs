//! Ties an id to the running thread, until the thread exits.

use core::cell::Cell;
use core::ptr;
use std::sync::LazyLock;

use super::thread_ids::ThreadIds;

/// Above every id, so no pool has a cache for it.
const NO_ID: usize = usize::MAX;

static IDS: LazyLock<ThreadIds> =
    LazyLock::new(|| ThreadIds::new(std::thread::available_parallelism().map_or(1, usize::from)));

std::thread_local! {
    static REGISTRATION: Registration = const { Registration(Cell::new(None)) };
    // A copy of the id without a destructor, so that reading it is one instruction. Where std has no
    // native thread-locals, as on Android, it is destroyed all the same, and perhaps first.
    static ID: Cell<usize> = const { Cell::new(NO_ID) };
}

/// Owns a thread's id.
struct Registration(Cell<Option<usize>>);

impl Drop for Registration {
    fn drop(&mut self) {
        let _ = ID.try_with(|copy| copy.set(NO_ID));
        if let Some(id) = self.0.get() {
            IDS.give_back(id);
        }
    }
}

pub(super) fn ids() -> &'static ThreadIds {
    &IDS
}

/// Differs between the copies of this crate in a process, each of which hands out the same ids.
#[inline]
pub(super) fn crate_copy() -> usize {
    ptr::from_ref(&IDS).addr()
}

/// This thread's id, or a number above every id.
#[inline]
pub(super) fn id() -> usize {
    ID.try_with(Cell::get).unwrap_or(NO_ID)
}

/// This thread's id. One is taken if need be, unless the thread is exiting or none is free.
pub(super) fn register() -> Option<usize> {
    let registered = REGISTRATION.try_with(|Registration(own)| {
        own.set(own.get().or_else(|| IDS.take()));
        own.get()
    });
    let id = registered.ok()??;
    ID.try_with(|copy| copy.set(id)).ok()?;
    Some(id)
}

#[cfg(test)]
mod tests {
    use super::{ID, NO_ID, id, ids, register};

    fn on_more_threads_than_ids(work: fn()) {
        (0..=ids().len()).for_each(|_| std::thread::spawn(work).join().unwrap());
    }

    #[test]
    fn a_thread_gives_its_id_back_when_it_exits() {
        on_more_threads_than_ids(|| assert_eq!(register(), Some(id())));
    }

    /// Clearing the copy is what std does to it where it has no native thread-locals.
    #[test]
    fn it_does_so_even_if_the_copy_is_destroyed_first() {
        on_more_threads_than_ids(|| {
            let first = register().unwrap();
            ID.set(NO_ID);
            assert_eq!(register(), Some(first));
            ID.set(NO_ID);
        });
    }
}
