//! The walk over live slots that lies under every slot-order iterator.

use core::{mem, slice};

use super::bitset::{Bits, WORD, ones};
use super::lives::Lives;
use crate::PoolHandle;

/// A pool's objects, borrowed so that they can be handed out in rising slot order.
pub(super) trait Objects {
    type Item;

    fn pick(&mut self, slot: usize) -> Option<Self::Item>;

    /// The [`WORD`] objects from `base` up.
    fn pick_word(&mut self, base: usize) -> impl Iterator<Item = Self::Item>;
}

pub(super) type Shared<'a, T> = &'a [T];

impl<'a, T> Objects for Shared<'a, T> {
    type Item = &'a T;

    #[inline]
    fn pick(&mut self, slot: usize) -> Option<&'a T> {
        self.get(slot)
    }

    #[inline]
    fn pick_word(&mut self, base: usize) -> impl Iterator<Item = &'a T> {
        self[base..][..WORD].iter()
    }
}

/// Gives up the objects that it passes, which is how it can hand out `&mut`.
pub(super) struct Exclusive<'a, T> {
    rest: &'a mut [T],
    first_slot: usize,
}

impl<'a, T> Exclusive<'a, T> {
    #[inline]
    pub(super) const fn new(objects: &'a mut [T]) -> Self {
        Self {
            rest: objects,
            first_slot: 0,
        }
    }

    #[inline]
    fn split_off(&mut self, slot: usize, count: usize) -> Option<slice::IterMut<'a, T>> {
        let skipped = slot - self.first_slot;
        let (picked, rest) = mem::take(&mut self.rest)
            .get_mut(skipped..)?
            .split_at_mut_checked(count)?;
        (self.rest, self.first_slot) = (rest, slot + count);
        Some(picked.iter_mut())
    }
}

impl<'a, T> Objects for Exclusive<'a, T> {
    type Item = &'a mut T;

    #[inline]
    fn pick(&mut self, slot: usize) -> Option<&'a mut T> {
        self.split_off(slot, 1)?.next()
    }

    #[inline]
    fn pick_word(&mut self, base: usize) -> impl Iterator<Item = &'a mut T> {
        self.split_off(base, WORD)
            .expect("a full word has its objects")
    }
}

#[derive(Clone)]
pub(super) struct Walk<'a, O> {
    lives: &'a Lives,
    objects: O,
    /// The slots still to visit in the current word, and one past that word's last slot.
    bits: Bits,
    word_end: usize,
    remaining: usize,
}

impl<'a, O: Objects> Walk<'a, O> {
    #[inline]
    pub(super) const fn new(lives: &'a Lives, objects: O) -> Self {
        Self {
            lives,
            objects,
            bits: 0,
            word_end: 0,
            remaining: lives.in_use(),
        }
    }

    #[inline]
    pub(super) const fn len(&self) -> usize {
        self.remaining
    }

    #[inline]
    pub(super) fn next<T>(&mut self) -> Option<(PoolHandle<T>, O::Item)> {
        let base = self.unspent_word()?;
        let slot = base + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        self.remaining -= 1;
        Some((self.lives.handle(slot), self.objects.pick(slot)?))
    }

    /// Faster than calling `next`: a full word is a plain slice loop.
    #[inline]
    pub(super) fn fold<T, B>(
        mut self,
        mut sum: B,
        mut add: impl FnMut(B, (PoolHandle<T>, O::Item)) -> B,
    ) -> B {
        while let Some(base) = self.unspent_word() {
            if self.bits == Bits::MAX {
                for (offset, object) in self.objects.pick_word(base).enumerate() {
                    sum = add(sum, (self.lives.handle(base + offset), object));
                }
            } else {
                for offset in ones(self.bits) {
                    let Some(object) = self.objects.pick(base + offset) else {
                        return sum;
                    };
                    sum = add(sum, (self.lives.handle(base + offset), object));
                }
            }
            self.bits = 0;
        }
        sum
    }

    /// Moves on to the next live word if this one is spent, and returns the word's first slot.
    #[inline]
    fn unspent_word(&mut self) -> Option<usize> {
        if self.bits == 0 {
            let (base, bits) = self.lives.parking.next_live_word(self.word_end)?;
            (self.word_end, self.bits) = (base + WORD, bits);
        }
        Some(self.word_end - WORD)
    }
}
