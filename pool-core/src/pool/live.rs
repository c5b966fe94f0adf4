//! Which slots are live, under which handles.

use alloc::vec::Vec;
use core::num::NonZeroU64;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::bitset::BitSet;
use super::order::Order;
use crate::PoolHandle;
use crate::stamp::Stamper;

/// The record of the lives in a pool. It holds no objects and runs no user code.
///
/// A slot is in `slots`, has a stamp, and is in `order`, all together or not at all. Only such a
/// slot is in `marks`.
pub(super) struct Live {
    pub(super) stamps: Vec<Option<NonZeroU64>>,
    pub(super) slots: BitSet,
    pub(super) stamper: Stamper,
    pub(super) order: Option<Order>,
    /// The slots that the next flush releases.
    pub(super) marks: BitSet,
    /// False only if `marks` is empty, which spares most releases a look at it.
    may_have_marks: AtomicBool,
}

impl Live {
    pub(super) fn new(ordered: bool) -> Self {
        Self {
            stamps: Vec::new(),
            slots: BitSet::default(),
            stamper: Stamper::new(),
            order: ordered.then(Order::new),
            marks: BitSet::default(),
            may_have_marks: AtomicBool::new(false),
        }
    }

    /// The slot of this handle's life, if it has not ended.
    #[inline]
    pub(super) fn find<T>(&self, handle: PoolHandle<T>) -> Option<usize> {
        let slot = handle.slot();
        (*self.stamps.get(slot)? == Some(handle.stamp())).then_some(slot)
    }

    /// The handle of a live slot.
    #[inline]
    pub(super) fn handle<T>(&self, slot: usize) -> PoolHandle<T> {
        handle_or_dud(slot, self.stamps.get(slot).copied().flatten())
    }

    #[inline]
    pub(super) fn begin<T>(&mut self, handle: PoolHandle<T>) {
        let slot = handle.slot();
        self.stamps[slot] = Some(handle.stamp());
        self.slots.insert(slot);
        if let Some(order) = &mut self.order {
            order.push_newest(slot);
        }
    }

    #[inline]
    pub(super) fn end(&mut self, slot: usize) {
        self.stamps[slot] = None;
        self.slots.remove(slot);
        if *self.may_have_marks.get_mut() {
            self.marks.remove(slot);
        }
        if let Some(order) = &mut self.order {
            order.remove(slot);
        }
    }

    /// Marks a live slot, and returns whether this was its first mark.
    #[inline]
    pub(super) fn mark(&self, slot: usize) -> bool {
        // Reading first keeps threads from fighting over the cache line.
        if !self.may_have_marks.load(Relaxed) {
            self.may_have_marks.store(true, Relaxed);
        }
        self.marks.insert_shared(slot)
    }

    /// The lowest marked slot. There is none below `from`.
    #[inline]
    pub(super) fn first_mark(&mut self, from: usize) -> Option<usize> {
        let may_have_marks = self.may_have_marks.get_mut();
        let first = may_have_marks.then(|| self.marks.next(from)).flatten();
        *may_have_marks = first.is_some();
        first
    }
}

/// The handle of a live slot, which always has a stamp. Not asserting so lets the compiler drop
/// the stamp's load from loops that ignore the handle.
#[inline]
pub(super) fn handle_or_dud<T>(slot: usize, stamp: Option<NonZeroU64>) -> PoolHandle<T> {
    PoolHandle::new(slot, stamp.unwrap_or(NonZeroU64::MIN))
}
