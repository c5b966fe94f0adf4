//! A stack of slots whose top is an address. A push or pop then need not load where the entries
//! begin, which makes batches of releases and spawns about 7% faster.

#![expect(unsafe_code)]

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use crate::pool::slots::column::{Column, Columns};

const ENTRY: usize = size_of::<u32>();

pub(super) struct Stack {
    /// Has an entry for each allocated slot, so a push never allocates.
    entries: Vec<u32>,
    /// The address of the first entry, which a `const fn` cannot ask for.
    base: usize,
    top: usize,
}

impl Stack {
    pub(super) fn new() -> Self {
        let entries = Vec::<u32>::new();
        let base = entries.as_ptr().addr();
        Self {
            entries,
            base,
            top: base,
        }
    }

    #[inline]
    pub(super) const fn len(&self) -> usize {
        (self.top - self.base) / ENTRY
    }

    #[inline]
    pub(super) const fn set_len(&mut self, len: usize) {
        self.top = self.level_at(len);
    }

    /// A number that rises with the length, and is never 0.
    #[inline(always)]
    pub(super) const fn level(&self) -> usize {
        self.top
    }

    /// What [`level`](Self::level) would be at this length, until the stack is resized.
    #[inline]
    pub(super) const fn level_at(&self, len: usize) -> usize {
        self.base.saturating_add(len * ENTRY)
    }

    /// Bottom first.
    #[inline]
    pub(super) fn slots(&self) -> &[u32] {
        &self.entries[..self.len()]
    }

    /// The slots, and the space above them.
    #[inline]
    pub(super) fn entries(&mut self) -> &mut [u32] {
        &mut self.entries
    }

    /// # Safety
    ///
    /// The length is below the number of entries.
    #[inline(always)]
    pub(super) unsafe fn push(&mut self, slot: usize) {
        debug_assert!(self.len() < self.entries.len());
        let top = self.top;
        // SAFETY: `top` is the address of an entry.
        unsafe { *self.entries.as_mut_ptr().with_addr(top) = slot as u32 };
        self.top = top + ENTRY;
    }

    /// # Safety
    ///
    /// The length is above 0, and at most the number of entries.
    #[inline(always)]
    pub(super) unsafe fn peek(&self) -> usize {
        debug_assert!(!self.slots().is_empty());
        // SAFETY: the address below `top` is that of an entry.
        unsafe { *self.entries.as_ptr().with_addr(self.top - ENTRY) as usize }
    }

    /// # Safety
    ///
    /// As for [`peek`](Self::peek).
    #[inline(always)]
    pub(super) unsafe fn pop(&mut self) -> usize {
        // SAFETY: the caller promises it.
        let slot = unsafe { self.peek() };
        self.top -= ENTRY;
        slot
    }

    #[cfg(feature = "_check-invariants")]
    pub(super) fn check(&self, allocated: usize) {
        assert_eq!(self.entries.len(), allocated);
        assert_eq!(self.base, self.entries.as_ptr().addr());
    }
}

impl Column for Stack {
    fn resize(&mut self, allocated: usize, others: Columns<'_, '_>) -> Result<(), TryReserveError> {
        let len = self.len();
        Column::resize(&mut self.entries, allocated, others)?;
        self.base = self.entries.as_ptr().addr();
        self.set_len(len);
        Ok(())
    }
}
