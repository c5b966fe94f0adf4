//! Per-slot storage that grows and shrinks without ever aborting.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

/// Bookkeeping for each slot.
pub(super) trait Column {
    /// Allocates for at least `slots`.
    fn allocate(&mut self, slots: usize) -> Result<(), TryReserveError>;

    /// Adds blank entries, which are allocated for, or drops blank ones. Frees what is left over.
    fn fit(&mut self, slots: usize);
}

impl<E: Default> Column for Vec<E> {
    fn allocate(&mut self, slots: usize) -> Result<(), TryReserveError> {
        allocate(self, slots)
    }

    fn fit(&mut self, slots: usize) {
        self.resize_with(slots, E::default);
        shrink(self, slots);
    }
}

pub(super) fn allocate<E>(entries: &mut Vec<E>, room: usize) -> Result<(), TryReserveError> {
    entries.try_reserve_exact(room.saturating_sub(entries.len()))
}

/// Like `shrink_to`, but if the allocator refuses the smaller block the larger one still serves.
pub(super) fn shrink<E>(entries: &mut Vec<E>, room: usize) {
    let mut smaller = Vec::new();
    if room < entries.capacity() && smaller.try_reserve_exact(room).is_ok() {
        smaller.append(entries);
        *entries = smaller;
    }
}
