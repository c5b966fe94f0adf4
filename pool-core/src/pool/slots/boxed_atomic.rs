//! A number that `&self` can set to 0.
//!
//! It is boxed so that a pool has no interior mutability of its own, and a loop over a `&Pool` can
//! keep the pool's fields in registers.

use alloc::boxed::Box;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::column;

/// An array of one, because only a `Vec` can allocate without aborting on failure.
pub(super) struct BoxedAtomic(Box<[AtomicUsize; 1]>);

impl BoxedAtomic {
    /// `None` if the allocator refuses.
    pub(super) fn new(value: usize) -> Option<Self> {
        let mut block = column::allocate(1).ok()?;
        block.push(AtomicUsize::new(value));
        block.try_into().ok().map(Self)
    }

    #[inline]
    pub(super) fn get(&self) -> usize {
        self.0[0].load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self) -> &mut usize {
        self.0[0].get_mut()
    }

    /// `Relaxed` is enough, since whoever acts on the 0 has `&mut`.
    #[inline]
    pub(super) fn clear(&self) {
        // A write that changes nothing would still pull the cache line from the other cores.
        if self.get() != 0 {
            self.0[0].store(0, Relaxed);
        }
    }
}
