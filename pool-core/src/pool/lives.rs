//! The lives in a pool: their slots, stamps, order and marks.

use alloc::vec::Vec;

use super::bitset::{BitSet, Bits, WORD, bit, bits_from, ones};
use super::column::Column;
use super::order::Order;
use super::parking::Parking;
use super::ready::Cursor;
use super::tag::Tag;
use crate::stamp::Stamper;
use crate::{PoolHandle, life};

/// All that a pool knows of its slots. It holds no objects.
///
/// A slot is live in `parking`, has a stamp for its tag, and is in `order`, all together or not at
/// all. Only such a slot is in `marks`.
pub(super) struct Lives {
    pub(super) tags: Vec<Tag>,
    pub(super) parking: Parking,
    pub(super) stamper: Stamper,
    /// How many lives have ended. The stamper knows how many have begun.
    ended: u64,

    pub(super) order: Option<Order>,
    /// The slots that the next flush releases.
    pub(super) marks: BitSet,
}

impl Lives {
    pub(super) fn new(ordered: bool) -> Self {
        Self {
            tags: Vec::new(),
            parking: Parking::new(),
            stamper: Stamper::new(),
            ended: 0,
            order: ordered.then(Order::new),
            marks: BitSet::default(),
        }
    }

    #[inline]
    pub(super) const fn in_use(&self) -> usize {
        (self.stamper.drawn() - self.ended) as usize
    }

    /// The handle of a live slot.
    #[inline]
    pub(super) fn handle<T>(&self, slot: usize) -> PoolHandle<T> {
        let tag = self.tags.get(slot).copied();
        tag.unwrap_or_default().handle(slot)
    }

    /// Begins a life in the slot that `take` makes live, unless the stamper needs a refill.
    #[inline(always)]
    pub(super) fn begin<T>(
        &mut self,
        take: impl FnOnce(&mut Parking) -> Option<usize>,
    ) -> Option<PoolHandle<T>> {
        let stamp = self.stamper.peek()?;
        let slot = take(&mut self.parking)?;
        let handle = PoolHandle::new(slot, stamp);
        self.stamper.draw(stamp);
        self.tags[slot] = Tag::of(handle);
        if let Some(order) = &mut self.order {
            order.push_newest(slot);
        }
        Some(handle)
    }

    #[inline(always)]
    pub(super) fn end(&mut self, slot: usize) {
        self.tags[slot] = Tag::PARKED;
        self.ended += 1;
        self.unlist(slot, bit(slot));
        self.parking.put(slot);
    }

    /// Ends the lives that `bits` names in the word at `base`, lowest first, each after `finish`
    /// has had its offset. If that panics, its slot is broken and the later ones stay live.
    #[inline(always)]
    pub(super) fn end_word(
        &mut self,
        cursor: &mut Cursor,
        (base, bits): (usize, Bits),
        mut finish: impl FnMut(usize),
    ) {
        let mut count = 0;
        for offset in ones(bits) {
            life::guarded(
                || finish(offset),
                || self.end_word_early(base, bits, offset),
            );
            self.tags[base + offset] = Tag::PARKED;
            count += 1;
        }
        self.ended += count;
        self.unlist(base, bits);
        self.parking.put_word(cursor, base, bits);
    }

    #[cold]
    fn end_word_early(&mut self, base: usize, bits: Bits, broken: usize) {
        ones(bits & !bits_from(broken)).for_each(|finished| self.end(base + finished));
        self.end_broken(base + broken);
    }

    /// Ends a life whose object a panic has spoilt.
    #[cold]
    pub(super) fn end_broken(&mut self, slot: usize) {
        self.end(slot);
        self.parking.set_broken(slot);
    }

    /// Takes the slots that `bits` names, in the word that holds `slot`, out of `marks` and `order`.
    #[inline(always)]
    fn unlist(&mut self, slot: usize, bits: Bits) {
        if self.marks.word(slot / WORD) != 0 || self.order.is_some() {
            self.unlist_slowly(slot / WORD * WORD, bits);
        }
    }

    #[cold]
    fn unlist_slowly(&mut self, base: usize, bits: Bits) {
        self.marks.remove_word(base, bits);
        if let Some(order) = &mut self.order {
            ones(bits).for_each(|offset| order.remove(base + offset));
        }
    }

    pub(super) fn for_each_column(&mut self, mut visit: impl FnMut(&mut dyn Column)) {
        visit(&mut self.tags);
        visit(&mut self.marks);
        self.parking.columns().into_iter().for_each(&mut visit);
        if let Some(order) = &mut self.order {
            visit(&mut order.links);
        }
    }
}
