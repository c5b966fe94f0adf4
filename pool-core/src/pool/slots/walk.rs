//! The walk over live slots that lies under every slot-order iterator.
//!
//! It follows the bitmap. A `&mut` walk settles the free list first, so every set bit is live. A `&`
//! walk cannot, so while any slot is recent it tests each stamp too.
//!
//! The front takes a word at a time. The back takes a slot at a time, and each word that the front
//! has or takes is cut off there.

#![expect(unsafe_code)]

use core::marker::PhantomData;
use core::ptr::NonNull;

use super::Slots;
use super::bitset::{BitSet, Bits, WORD, bits_from, ones};
use super::cells::RawCells;
use super::free_list::FreeList;
use crate::PoolHandle;

/// `&'a T` or `&'a mut T`.
pub(in crate::pool) trait Reference<T> {
    /// # Safety
    ///
    /// `object` may be borrowed in this way, for this long.
    unsafe fn to(object: NonNull<T>) -> Self;
}

impl<T> Reference<T> for &T {
    #[inline(always)]
    unsafe fn to(object: NonNull<T>) -> Self {
        // SAFETY: the caller promises it.
        unsafe { object.as_ref() }
    }
}

impl<T> Reference<T> for &mut T {
    #[inline(always)]
    unsafe fn to(mut object: NonNull<T>) -> Self {
        // SAFETY: the caller promises it.
        unsafe { object.as_mut() }
    }
}

/// Borrows the cells as `R` does, and hands out each live object once.
pub(in crate::pool) struct Walk<'a, T, R> {
    cells: RawCells<T>,
    occupied: &'a BitSet,
    is_settled: bool,
    /// The slots still to visit in the current word, and one past that word's last slot.
    bits: Bits,
    word_end: usize,
    /// The back has passed the slots from here up. It starts as a constant, so that the compiler
    /// removes its tests from a walk that only goes forwards.
    end: usize,
    remaining: usize,
    borrow: PhantomData<R>,
}

// SAFETY: a walk is a set of `R`s not yet handed out, and a shared borrow of plain numbers.
unsafe impl<T, R: Send> Send for Walk<'_, T, R> {}
// SAFETY: as above.
unsafe impl<T, R: Sync> Sync for Walk<'_, T, R> {}

impl<T> Slots<T> {
    #[inline]
    pub(in crate::pool) fn walk(&self) -> Walk<'_, T, &T> {
        Walk::new(self.cells.raw(), &self.table.free)
    }

    #[inline]
    pub(in crate::pool) fn walk_mut(&mut self) -> Walk<'_, T, &mut T> {
        self.table.free.settle();
        Walk::new(self.cells.raw_mut(), &self.table.free)
    }
}

impl<'a, T, R: Reference<T>> Walk<'a, T, R> {
    #[inline]
    const fn new(cells: RawCells<T>, free: &'a FreeList) -> Self {
        Self {
            cells,
            occupied: free.occupied(),
            is_settled: free.is_settled(),
            bits: 0,
            word_end: 0,
            end: usize::MAX,
            remaining: free.in_use(),
            borrow: PhantomData,
        }
    }

    /// Moves the front to the next word that has slots to visit, and gives its bits.
    #[inline]
    fn next_word(&mut self) -> Option<Bits> {
        let (base, bits) = self.occupied.next_word(self.word_end / WORD)?;
        self.word_end = base + WORD;
        Some(self.below_end(bits)).filter(|&bits| bits != 0)
    }

    /// The `bits` of the front's word, without those that the back has passed.
    #[inline]
    const fn below_end(&self, bits: Bits) -> Bits {
        if self.word_end <= self.end {
            bits
        } else if self.word_end - self.end < WORD {
            bits & !bits_from(self.end)
        } else {
            0
        }
    }

    /// The life in `slot`, if there is one.
    ///
    /// # Safety
    ///
    /// The slot exists, and this walk asks for it only once.
    #[inline(always)]
    unsafe fn life(&self, slot: usize, known_live: bool) -> Option<(PoolHandle<T>, R)> {
        // SAFETY: the slot exists, and the walk borrows the cells as `R` does. A stamp is no part
        // of an object, so no earlier `R` covers it.
        unsafe {
            let stamp = self.cells.stamp(slot);
            let is_live = known_live || stamp.read().is_live();
            is_live.then(|| {
                (
                    stamp.read().live_handle(slot),
                    R::to(self.cells.object(slot)),
                )
            })
        }
    }
}

impl<T, R: Reference<T>> Iterator for Walk<'_, T, R> {
    type Item = (PoolHandle<T>, R);

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if self.bits == 0 {
                self.bits = self.next_word()?;
            }
            let slot = self.word_end - WORD + self.bits.trailing_zeros() as usize;
            self.bits &= self.bits - 1;
            // SAFETY: the bitmap's slots exist, and the walk has now passed this one.
            if let Some(life) = unsafe { self.life(slot, self.is_settled) } {
                self.remaining -= 1;
                return Some(life);
            }
        }
    }

    /// Faster than calling `next`: a word with few holes is an unrolled loop.
    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, init: B, mut add: F) -> B {
        let mut sum = init;
        // Finish any word that `next` has begun.
        while self.bits != 0 {
            match self.next() {
                Some(life) => sum = add(sum, life),
                None => return sum,
            }
        }
        while let Some(bits) = self.next_word() {
            let base = self.word_end - WORD;
            // SAFETY: the bitmap's slots exist, as do all of a word that ends within the cells. Each
            // is visited once.
            let mut visit =
                |sum, offset, known_live| match unsafe { self.life(base + offset, known_live) } {
                    Some(life) => add(sum, life),
                    None => sum,
                };
            sum = if !has_few_holes(bits) || self.word_end > self.end.min(self.cells.len()) {
                ones(bits).fold(sum, |sum, offset| visit(sum, offset, self.is_settled))
            } else if self.is_settled {
                // A bit is at hand sooner than a stamp, so a hole costs less.
                fold_unrolled(bits, sum, |sum, offset| visit(sum, offset, true))
            } else {
                fold_unrolled(Bits::MAX, sum, |sum, offset| visit(sum, offset, false))
            };
        }
        sum
    }
}

impl<T, R: Reference<T>> DoubleEndedIterator for Walk<'_, T, R> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        while self.remaining > 0 {
            self.end = self.occupied.previous(self.end)?;
            self.bits = self.below_end(self.bits);
            // SAFETY: the bitmap's slots exist. A life remains, so the front has not got this far,
            // and now it stops short of this slot.
            if let Some(life) = unsafe { self.life(self.end, self.is_settled) } {
                self.remaining -= 1;
                return Some(life);
            }
        }
        None
    }
}

impl<T, R: Reference<T>> ExactSizeIterator for Walk<'_, T, R> {}

/// Folds the positions of the ones in `bits`. The compiler unrolls the inner loop.
#[inline(always)]
fn fold_unrolled<B>(bits: Bits, mut sum: B, mut add: impl FnMut(B, usize) -> B) -> B {
    for group in 0..WORD / 8 {
        for offset in 0..8 {
            if (bits >> (group * 8)) & (1 << offset) != 0 {
                sum = add(sum, group * 8 + offset);
            }
        }
    }
    sum
}

/// Whether at most three bits are 0. Each hole costs the unrolled loop a mispredicted branch.
#[inline]
fn has_few_holes(bits: Bits) -> bool {
    let fill_lowest_hole = |bits: Bits, _| bits | bits.wrapping_add(1);
    (0..3).fold(bits, fill_lowest_hole) == Bits::MAX
}

impl<T> Clone for Walk<'_, T, &T> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}
