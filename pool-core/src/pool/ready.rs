//! Parked slots that have been used before, kept a word at a time.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::mem;

use super::bitset::{Bits, WORD};
use super::column::Column;

/// No word has this index, so it ends the list.
const END: usize = usize::MAX;

#[derive(Clone, Copy, Default)]
struct Word {
    bits: Bits,
    /// Means something only while `bits` is not 0.
    next: usize,
}

/// A place in the list, which is good until a word is taken or the list is sorted.
pub(super) struct Cursor(usize);

impl Cursor {
    pub(super) const fn front() -> Self {
        Self(END)
    }
}

/// A set of slots whose words, unless empty, form a list. The latest to be added are at the front,
/// so spawns get objects that are still in the cache.
pub(super) struct Ready {
    words: Vec<Word>,
    first: usize,
}

impl Ready {
    pub(super) const fn new() -> Self {
        Self {
            words: Vec::new(),
            first: END,
        }
    }

    /// Adds `bits`, which is not 0, to the word that holds `slot`. A word that was empty joins the
    /// list at `cursor`, which moves past it.
    #[inline]
    pub(super) fn put_word(&mut self, cursor: &mut Cursor, slot: usize, bits: Bits) {
        let index = slot / WORD;
        if self.words[index].bits == 0 {
            let before = self.words.get_mut(mem::replace(&mut cursor.0, index));
            let link = before.map_or(&mut self.first, |before| &mut before.next);
            self.words[index].next = mem::replace(link, index);
        }
        self.words[index].bits |= bits;
    }

    /// Empties the front word, and returns its first slot and its bits.
    #[inline]
    pub(super) fn take_word(&mut self) -> Option<(usize, Bits)> {
        let word = self.words.get_mut(self.first)?;
        let index = mem::replace(&mut self.first, word.next);
        Some((index * WORD, mem::take(&mut word.bits)))
    }

    /// Removes the bits that `unwanted` gives for each word's first slot, and sorts the list, lowest
    /// first. It visits every word.
    pub(super) fn sort_without(&mut self, unwanted: impl Fn(usize) -> Bits) {
        self.first = END;
        for (index, word) in self.words.iter_mut().enumerate().rev() {
            word.bits &= !unwanted(index * WORD);
            if word.bits != 0 {
                word.next = mem::replace(&mut self.first, index);
            }
        }
    }
}

impl Column for Ready {
    fn allocate(&mut self, slots: usize) -> Result<(), TryReserveError> {
        self.words.allocate(slots.div_ceil(WORD))
    }

    fn fit(&mut self, slots: usize) {
        self.words.fit(slots.div_ceil(WORD));
    }
}
