//! What a pool knows of its slots apart from the cells. None of it depends on the objects' type.

#![expect(unsafe_code)]

use core::num::NonZeroU64;

use super::bitset::BitSet;
use super::cells::Stamp;
use super::free_list::FreeList;
use super::order::Order;
use crate::Policy;
use crate::pool::sites::{Site, Sites};
use crate::stamp::Stamper;

pub(super) struct SlotTable {
    pub(super) free: FreeList,
    pub(super) stamper: Stamper,
    pub(super) order: Option<Order>,
    /// `order.is_some()`, which is dearer to test.
    is_ordered: bool,
    /// The slots that the next flush releases.
    pub(super) pending_release: BitSet,
    pub(super) spoilt: BitSet,
    pub(super) sites: Sites,
}

impl SlotTable {
    pub(super) fn new(policy: Policy) -> Self {
        Self {
            free: FreeList::new(),
            stamper: Stamper::new(policy.get_stable_id()),
            order: policy.is_ordered().then(Order::default),
            is_ordered: policy.is_ordered(),
            pending_release: BitSet::default(),
            spoilt: BitSet::default(),
            sites: Sites::default(),
        }
    }

    /// Takes the staged slot for a new life, and returns it with the stamp that it must be given.
    #[inline(always)]
    pub(super) fn begin(&mut self, site: Site) -> (usize, NonZeroU64) {
        let stamp = self.stamper.draw();
        let slot = self.free.pop();
        self.sites.record(slot, site);
        if self.is_ordered {
            self.push_newest(slot);
        }
        (slot, stamp)
    }

    /// Frees a slot.
    ///
    /// # Safety
    ///
    /// The slot is live, and `stamp` is its own.
    #[inline(always)]
    pub(super) unsafe fn end(&mut self, slot: usize, stamp: &mut Stamp) {
        stamp.set(0);
        // SAFETY: a live slot is below `used` and not in the stack (2), and each set covers it (1).
        unsafe {
            if self.is_ordered || self.pending_release.may_contain(slot) {
                self.clear_mark_and_order(slot);
            }
            self.free.push(slot);
        }
    }

    /// Frees a slot whose object a panic has spoilt. It is one call, so that the guard that makes it
    /// is inlined, and need not be written to the stack in every spawn and release.
    ///
    /// # Safety
    ///
    /// As for [`end`](Self::end).
    #[cold]
    #[inline(never)]
    pub(super) unsafe fn end_spoilt(&mut self, slot: usize, stamp: &mut Stamp) {
        // SAFETY: the caller promises it.
        unsafe { self.end(slot, stamp) };
        self.spoil(slot);
    }

    /// Whether any slot would need [`clear_mark_and_order`](Self::clear_mark_and_order) at its release.
    pub(super) fn has_marks_or_order(&self) -> bool {
        self.is_ordered || self.pending_release.next(0).is_some()
    }

    /// Takes a slot whose life has ended out of `pending_release` and `order`.
    #[cold]
    pub(super) fn clear_mark_and_order(&mut self, slot: usize) {
        self.pending_release.remove(slot);
        if let Some(order) = &mut self.order {
            order.remove(slot);
        }
    }

    #[cold]
    fn push_newest(&mut self, slot: usize) {
        if let Some(order) = &mut self.order {
            order.push_newest(slot);
        }
    }

    /// Holds up every spawn until the object in this free slot has been replaced.
    #[cold]
    pub(super) fn spoil(&mut self, slot: usize) {
        self.spoilt.insert(slot);
        self.free.set_blocked(true);
    }
}
