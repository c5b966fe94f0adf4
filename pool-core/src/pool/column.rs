//! Per-slot storage that grows and shrinks without ever aborting.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

/// Bookkeeping with one entry per slot.
pub(super) trait Column {
    /// Makes the allocation fit exactly `slots`, which is no fewer than it holds.
    fn set_room(&mut self, slots: usize) -> Result<(), TryReserveError>;

    /// Adds blank entries, for which there is room, or drops blank ones.
    fn set_slots(&mut self, slots: usize);
}

impl<E: Default> Column for Vec<E> {
    fn set_room(&mut self, slots: usize) -> Result<(), TryReserveError> {
        set_room(self, slots)
    }

    fn set_slots(&mut self, slots: usize) {
        self.resize_with(slots, E::default);
    }
}

/// Makes the capacity of `entries` exactly `room`, which is no less than its length.
pub(super) fn set_room<E>(entries: &mut Vec<E>, room: usize) -> Result<(), TryReserveError> {
    if room >= entries.capacity() {
        return entries.try_reserve_exact(room - entries.len());
    }
    // `shrink_to` would abort if the allocator refused.
    let mut smaller = Vec::new();
    smaller.try_reserve_exact(room)?;
    smaller.append(entries);
    *entries = smaller;
    Ok(())
}
