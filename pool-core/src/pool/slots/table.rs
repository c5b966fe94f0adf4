//! What a pool knows of its slots apart from the cells. None of it depends on the objects' type.

#![expect(unsafe_code)]

use core::hint;
use core::num::NonZeroU64;

use super::bitset::BitSet;
use super::cells::Stamp;
use super::free_list::FreeList;
use super::order::Order;
use crate::Policy;
use crate::pool::sites::Sites;
use crate::stamp::Stamper;

pub(super) struct SlotTable {
    pub(super) free: FreeList,
    pub(super) stamper: Stamper,
    pub(super) order: Option<Order>,
    /// The slots that the next flush releases.
    pub(super) pending_release: BitSet,
    pub(super) spoilt: BitSet,
    /// Set while `spoilt` may have members.
    has_spoilt: bool,
    pub(super) sites: Sites,
}

impl SlotTable {
    /// `None` if the allocator refuses.
    pub(super) fn new(policy: Policy) -> Option<Self> {
        Some(Self {
            free: FreeList::new(!policy.is_ordered())?,
            stamper: Stamper::new(policy.get_stable_id()),
            order: policy.is_ordered().then(Order::default),
            pending_release: BitSet::default(),
            spoilt: BitSet::default(),
            has_spoilt: false,
            sites: Sites::default(),
        })
    }

    /// Whether a spawn needs nothing but [`claim`](Self::claim).
    #[inline(always)]
    pub(super) const fn is_ready(&self) -> bool {
        self.stamper.has_next() && self.free.can_pop()
    }

    /// Does what [`prepare`](Self::prepare) would, if that is only to link the slot in `order`.
    #[inline(always)]
    pub(super) fn try_prepare(&mut self) -> bool {
        !self.has_spoilt && self.stamper.has_next() && self.link_next()
    }

    /// Makes ready for one claim, which must follow at once. One of the `capacity` slots must be free,
    /// and none spoilt.
    #[inline]
    pub(super) fn prepare(&mut self, capacity: usize) {
        self.free.stage(capacity);
        self.stamper.refill();
        let is_staged = self.link_next();
        assert!(is_staged && self.stamper.next() != 0, "a spawn is ready");
    }

    /// Makes the top slot the newest in `order`, or returns `false` if it is not recent.
    #[inline(always)]
    fn link_next(&mut self) -> bool {
        let Some(slot) = self.free.next_recent() else {
            return false;
        };
        if let Some(order) = &mut self.order {
            order.push_newest(slot);
        }
        true
    }

    /// Takes the next slot from the free list, with the stamp that it must now be given.
    ///
    /// # Safety
    ///
    /// The table [is ready](Self::is_ready), or has just been prepared.
    #[inline(always)]
    pub(super) unsafe fn claim(&mut self) -> (usize, NonZeroU64) {
        // SAFETY: both make sure of a stamp, and of a recent slot on top.
        unsafe {
            hint::assert_unchecked(self.stamper.next() != 0);
            let stamp = self.stamper.draw();
            (self.free.pop(), stamp)
        }
    }

    /// Frees a slot.
    ///
    /// # Safety
    ///
    /// The slot is live, and `stamp` is its own.
    #[inline(always)]
    pub(super) unsafe fn end(&mut self, slot: usize, stamp: &mut Stamp) {
        stamp.set(0);
        // SAFETY: a live slot is not in the stack (2).
        unsafe {
            if !self.free.try_push(slot) {
                self.free_slowly(slot);
            }
        }
    }

    /// # Safety
    ///
    /// `slot` was live, and is not in the stack.
    #[cold]
    #[inline(never)]
    unsafe fn free_slowly(&mut self, slot: usize) {
        self.clear_mark_and_order(slot);
        // SAFETY: the caller promises it.
        unsafe { self.free.push(slot) };
    }

    /// Frees a slot whose object a panic has spoilt. It is one call, so that the guard that makes it
    /// is inlined, and need not be written to the stack in every spawn and release. A C function
    /// cannot unwind, so the guard needs no code for that either.
    ///
    /// # Safety
    ///
    /// As for [`end`](Self::end).
    #[cold]
    #[inline(never)]
    pub(super) unsafe extern "C" fn end_spoilt(&mut self, slot: usize, stamp: &mut Stamp) {
        // SAFETY: the caller promises it.
        unsafe { self.end(slot, stamp) };
        self.spoil(slot);
    }

    /// Frees the first `count` slots of the free list's scratch space.
    ///
    /// # Safety
    ///
    /// As for [`FreeList::push_scratch`].
    pub(super) unsafe fn free_scratch(&mut self, count: usize, last_is_spoilt: bool) {
        let first = self.free.stack().len();
        // SAFETY: the caller promises it.
        unsafe { self.free.push_scratch(count) };
        if self.has_marks_or_order() {
            for index in first..first + count {
                self.clear_mark_and_order(self.free.stack()[index] as usize);
            }
        }
        self.review_marks();
        if last_is_spoilt {
            self.spoil(self.free.stack()[first + count - 1] as usize);
        }
    }

    /// Marks a live slot for the next flush. `true` only for its first mark.
    #[inline]
    pub(super) fn mark(&self, slot: usize) -> bool {
        self.free.stop_fast_releases();
        self.pending_release.insert_shared(slot)
    }

    /// Returns releases to the fast path if the marks are all gone. That costs a step for each
    /// 4,096 slots, so it is left to the calls that cost as much anyway.
    pub(super) fn review_marks(&mut self) {
        if self.has_marks_or_order() {
            self.free.stop_fast_releases();
        } else {
            self.free.allow_fast_releases();
        }
    }

    /// Whether any slot would need [`clear_mark_and_order`](Self::clear_mark_and_order) at its release.
    pub(super) fn has_marks_or_order(&self) -> bool {
        self.order.is_some() || self.pending_release.next(0).is_some()
    }

    /// Takes a slot whose life has ended out of `pending_release` and `order`.
    #[inline]
    fn clear_mark_and_order(&mut self, slot: usize) {
        self.pending_release.remove(slot);
        if let Some(order) = &mut self.order {
            order.remove(slot);
        }
    }

    /// Holds up every spawn until the object in this free slot has been replaced.
    #[cold]
    pub(super) fn spoil(&mut self, slot: usize) {
        self.spoilt.insert(slot);
        self.set_has_spoilt(true);
    }

    #[inline]
    pub(super) const fn has_spoilt(&self) -> bool {
        self.has_spoilt
    }

    pub(super) const fn set_has_spoilt(&mut self, has_spoilt: bool) {
        self.has_spoilt = has_spoilt;
        self.free
            .set_fast_spawns(!has_spoilt && self.order.is_none());
    }
}
