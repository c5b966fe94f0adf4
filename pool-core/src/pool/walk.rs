//! The walk over live slots that lies under every slot-order iterator.

use super::bitset::{WORD, ones};
use super::live::Live;
use crate::PoolHandle;

/// Picks the live objects out of `I`, a slice iterator, whose `nth` is O(1).
#[derive(Clone)]
pub(super) struct Walk<'a, I> {
    live: &'a Live,
    objects: I,
    /// The slot that `objects` yields next.
    position: usize,
    /// The slots still to visit in the current word, and one past that word's last slot.
    bits: usize,
    word_end: usize,
    remaining: usize,
}

impl<'a, I: Iterator> Walk<'a, I> {
    #[inline]
    pub(super) fn new(live: &'a Live, in_use: usize, objects: I) -> Self {
        Self {
            live,
            objects,
            position: 0,
            bits: 0,
            word_end: 0,
            remaining: in_use,
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.remaining
    }

    #[inline]
    pub(super) fn next<T>(&mut self) -> Option<(PoolHandle<T>, I::Item)> {
        if self.bits == 0 {
            self.next_word()?;
        }
        let slot = self.word_end - WORD + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        self.remaining -= 1;
        self.pick(slot)
    }

    /// Faster than calling `next`: a full word is a plain slice loop.
    #[inline]
    pub(super) fn fold<T, B>(
        mut self,
        mut sum: B,
        mut add: impl FnMut(B, (PoolHandle<T>, I::Item)) -> B,
    ) -> B {
        while self.next_word_if_spent().is_some() {
            let base = self.word_end - WORD;
            if self.bits == usize::MAX {
                if let Some(last_skipped) = (base - self.position).checked_sub(1) {
                    self.objects.nth(last_skipped);
                }
                for (slot, object) in (base..self.word_end).zip(&mut self.objects) {
                    sum = add(sum, (self.live.handle(slot), object));
                }
                self.position = self.word_end;
            } else {
                for offset in ones(self.bits) {
                    let Some(item) = self.pick(base + offset) else {
                        return sum;
                    };
                    sum = add(sum, item);
                }
            }
            self.bits = 0;
        }
        sum
    }

    #[inline]
    fn next_word_if_spent(&mut self) -> Option<()> {
        if self.bits == 0 {
            self.next_word()
        } else {
            Some(())
        }
    }

    #[inline]
    fn next_word(&mut self) -> Option<()> {
        let (base, bits) = self.live.slots.next_word(self.word_end)?;
        (self.word_end, self.bits) = (base + WORD, bits);
        Some(())
    }

    #[inline]
    fn pick<T>(&mut self, slot: usize) -> Option<(PoolHandle<T>, I::Item)> {
        let object = self.objects.nth(slot - self.position)?;
        self.position = slot + 1;
        Some((self.live.handle(slot), object))
    }
}
