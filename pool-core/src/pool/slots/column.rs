//! Resizing all the per-slot arrays at once, or none, without ever aborting.
//!
//! Nothing is copied until every new block has been granted, so a refusal costs O(1).

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

pub(super) type Columns<'a, 'b> = &'a mut [&'b mut dyn Column];

/// An array with an entry for each slot.
pub(in crate::pool) trait Column {
    /// Allocates for `allocated` slots, calls [`resize_all`] on the `others`, and only if both succeed
    /// moves to the new block.
    fn resize(&mut self, allocated: usize, others: Columns<'_, '_>) -> Result<(), TryReserveError>;
}

pub(super) fn resize_all(
    columns: Columns<'_, '_>,
    allocated: usize,
) -> Result<(), TryReserveError> {
    match columns {
        [first, others @ ..] => first.resize(allocated, others),
        [] => Ok(()),
    }
}

pub(super) fn allocate<E>(len: usize) -> Result<Vec<E>, TryReserveError> {
    let mut block = Vec::new();
    block.try_reserve_exact(len)?;
    Ok(block)
}

/// Moves `entries` to `block`, cut or padded to `len`.
pub(super) fn move_to<E: Default>(entries: &mut Vec<E>, mut block: Vec<E>, len: usize) {
    entries.truncate(len);
    block.append(entries);
    block.resize_with(len, E::default);
    *entries = block;
}

impl<E: Default> Column for Vec<E> {
    fn resize(&mut self, allocated: usize, others: Columns<'_, '_>) -> Result<(), TryReserveError> {
        let block = allocate(allocated)?;
        resize_all(others, allocated)?;
        move_to(self, block, allocated);
        Ok(())
    }
}

impl<C: Column> Column for Option<C> {
    fn resize(&mut self, allocated: usize, others: Columns<'_, '_>) -> Result<(), TryReserveError> {
        match self {
            Some(column) => column.resize(allocated, others),
            None => resize_all(others, allocated),
        }
    }
}
