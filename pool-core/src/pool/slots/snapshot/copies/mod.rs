//! A snapshot's copies of the objects.
//!
//! The copies are packed in slot order, so a sparse pool has a small snapshot. A bitmap says which
//! slots have one, and another which of those are lives. Loops follow the bitmaps, since a branch on
//! each slot would be hard to predict.
//!
//! ```text
//! the pool's slots:   0 live │ 1 free │ 2 live │ 3 free │ 4 free │ 5 live
//! entries:            life   │ spare  │ life   │                 │ life
//! held:               1        1        1        0        0        1
//! live:               1        0        1        0        0        1
//! ```
//!
//! An object that needs dropping may own buffers. Its copy stays with its slot, so a life finds the
//! buffers that it had the last time. When the life ends, the parked object is cloned over the copy,
//! which leaves a *spare* with nothing of that life. A reset would run the life's rules a second time.
//!
//! Other objects are *plain*, and have nothing to reuse. Each save writes them afresh: the lives
//! alone, or all the slots as one block if few are free.

mod overwrite;

use alloc::vec::Vec;
use core::mem::needs_drop;

pub(super) use self::overwrite::Source;
use crate::PoolHandle;
use crate::pool::slots::bitset::{Bits, WORD, bit, bits_from, ones};
use crate::pool::slots::cells::{Slot, Stamp};

pub(super) struct Copies<T> {
    entries: Vec<Slot<T>>,
    words: Vec<Word>,
    /// The words from this one on have no lives. Their `live` bits are set only after a panic.
    end: usize,
    /// How many entries are lives.
    len: usize,
    /// The most slots that any source has had live, and live or free.
    most_lives: usize,
    most_used: usize,
}

/// The entries of one word's worth of slots.
#[derive(Clone, Copy, Default)]
struct Word {
    held: Bits,
    live: Bits,
    first_entry: usize,
}

impl Word {
    /// The index of the entry for a slot, or of the next one if it has none.
    #[inline]
    const fn entry(self, offset: usize) -> usize {
        match !self.held & !bits_from(offset) {
            0 => self.first_entry + offset,
            gaps => self.first_entry + offset - gaps.count_ones() as usize,
        }
    }

    /// Gives `visit` each life's offset and the index of its entry. The first two loops count no bits,
    /// for which the usual targets have no instruction.
    #[inline(always)]
    fn for_each_life(self, mut visit: impl FnMut(usize, usize)) {
        let lives = ones(self.live);
        if self.held == Bits::MAX {
            lives.for_each(|offset| visit(offset, self.first_entry + offset));
        } else if self.held == self.live {
            let lives = lives.enumerate();
            lives.for_each(|(nth, offset)| visit(offset, self.first_entry + nth));
        } else {
            lives.for_each(|offset| visit(offset, self.entry(offset)));
        }
    }
}

impl<T> Copies<T> {
    pub(super) const fn new() -> Self {
        Self {
            entries: Vec::new(),
            words: Vec::new(),
            end: 0,
            len: 0,
            most_lives: 0,
            most_used: 0,
        }
    }

    /// Takes `lives` that are in slot order, and below `used`.
    pub(super) fn from_lives(lives: impl Iterator<Item = (PoolHandle<T>, T)>, used: usize) -> Self {
        let mut words = Vec::with_capacity(used.div_ceil(WORD));
        let entries = Vec::from_iter(lives.enumerate().map(|(first_entry, (handle, object))| {
            let slot = handle.slot();
            let empty = Word {
                first_entry,
                ..Word::default()
            };
            words.resize(slot / WORD + 1, empty);
            words[slot / WORD].held |= bit(slot);
            words[slot / WORD].live |= bit(slot);
            (Stamp::of(handle), object)
        }));
        Self {
            end: words.len(),
            len: entries.len(),
            entries,
            words,
            ..Self::new()
        }
    }

    pub(super) fn into_lives(self) -> impl Iterator<Item = (PoolHandle<T>, T)> {
        let words = self.words.into_iter().take(self.end).enumerate();
        let slots =
            words.flat_map(|(index, word)| ones(word.held).map(move |it| index * WORD + it));
        let entries = slots.zip(self.entries);
        entries.filter_map(|(slot, (stamp, object))| Some((stamp.handle(slot)?, object)))
    }

    pub(super) const fn len(&self) -> usize {
        self.len
    }

    /// The lives among the slots of the word with this index.
    #[inline]
    pub(super) fn live_word(&self, index: usize) -> Bits {
        self.words[..self.end].get(index).map_or(0, |it| it.live)
    }

    /// The lives, in slot order.
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = (PoolHandle<T>, &T)> + Clone {
        let words = self.words[..self.end].iter().enumerate();
        words.flat_map(move |(index, word)| {
            ones(word.live).map(move |offset| {
                let (stamp, object) = &self.entries[word.entry(offset)];
                (stamp.live_handle(index * WORD + offset), object)
            })
        })
    }

    /// Faster than [`iter`](Self::iter). `visit` gets each life's slot and entry.
    #[inline(always)]
    pub(super) fn for_each(&self, mut visit: impl FnMut(usize, &Slot<T>)) {
        let entries = &self.entries[..];
        for (index, word) in self.words[..self.end].iter().enumerate() {
            word.for_each_life(|offset, entry| visit(index * WORD + offset, &entries[entry]));
        }
    }

    /// Drops the entries from `slot` on, when there is no life. Plain ones are all written afresh.
    pub(super) fn truncate(&mut self, slot: usize) {
        if !needs_drop::<T>() {
            return;
        }
        self.words.truncate(slot / WORD + 1);
        if let Some(word) = self.words.get_mut(slot / WORD) {
            let len = word.entry(slot % WORD);
            word.held &= !bits_from(slot);
            word.live &= word.held;
            self.entries.truncate(len);
        }
    }

    /// Leaves no life, until the copies are written again.
    pub(super) const fn clear(&mut self) {
        (self.end, self.len) = (0, 0);
    }
}

impl<T> Source<T> for Copies<T> {
    fn len(&self) -> usize {
        self.len
    }

    #[inline]
    fn live(&self) -> impl ExactSizeIterator<Item = Bits> {
        self.words[..self.end].iter().map(|word| word.live)
    }

    fn get(&self, slot: usize) -> Option<(Stamp, &T)> {
        let word = self.words.get(slot / WORD)?;
        let entry = (word.held & bit(slot) != 0).then(|| word.entry(slot % WORD));
        let (stamp, object) = &self.entries[entry?];
        (slot / WORD < self.end || !stamp.is_live()).then_some((*stamp, object))
    }

    #[inline]
    fn block(&self, used: usize) -> Option<&[Slot<T>]> {
        (!needs_drop::<T>() && self.entries.len() == used).then_some(&self.entries)
    }
}
