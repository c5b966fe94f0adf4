//! Stands in for the thread-local id, since loom's threads are not the system's. The ids themselves
//! are the real ones.

use core::cell::Cell;

use super::thread_ids::ThreadIds;

loom::thread_local! {
    static ID: Cell<Option<usize>> = Cell::new(None);
    static CRATE_COPY: Cell<usize> = Cell::new(0);
}
loom::lazy_static! {
    static ref IDS: ThreadIds = ThreadIds::new(1);
}

pub(super) fn ids() -> &'static ThreadIds {
    &IDS
}

pub(super) fn crate_copy() -> usize {
    CRATE_COPY.with(Cell::get)
}

pub(super) fn id() -> usize {
    ID.with(Cell::get).unwrap_or(usize::MAX)
}

pub(super) fn register() -> Option<usize> {
    let id = ID.with(Cell::get).or_else(|| ids().take());
    ID.with(|cell| cell.set(id));
    id
}

/// What a real thread does as it exits.
pub(super) fn exit() {
    if let Some(id) = ID.with(Cell::take) {
        ids().give_back(id);
    }
}

/// From here on, this thread runs another copy of the crate, which has given it `id`.
pub(super) fn enter_library(id: usize) {
    CRATE_COPY.with(|copy| copy.set(1));
    ID.with(|cell| cell.set(Some(id)));
}
