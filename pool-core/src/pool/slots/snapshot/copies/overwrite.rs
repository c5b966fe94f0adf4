//! Writing over a snapshot's copies, from a pool or another snapshot.

use alloc::collections::VecDeque;
use core::mem::{self, MaybeUninit, needs_drop};

use super::{Copies, Word};
use crate::copying::IntoSnapshot;
use crate::pool::slots::bitset::{Bits, WORD, bit, bits_below, ones};
use crate::pool::slots::cells::{Slot, Stamp};

/// What is copied: a pool's slots, or another snapshot's copies.
pub(in crate::pool::slots::snapshot) trait Source<T> {
    /// How many slots are live.
    fn len(&self) -> usize;

    /// The words of a bitmap of the lives.
    fn live(&self) -> impl ExactSizeIterator<Item = Bits>;

    /// A slot's life, or else a clean object if there is one.
    fn get(&self, slot: usize) -> Option<(Stamp, &T)>;

    /// All the `used` slots, if they lie in one block and the free ones are clean.
    fn block(&self, used: usize) -> Option<&[Slot<T>]>;

    #[inline(always)]
    fn life(&self, slot: usize) -> (Stamp, &T) {
        self.get(slot).expect("the slot is live")
    }
}

impl<T: Clone> Copies<T> {
    /// Becomes a copy of `source`, in which `used` slots are live or free. If a clone panics, no life
    /// is left.
    #[inline]
    pub(in crate::pool::slots::snapshot) fn overwrite(
        &mut self,
        source: &impl Source<T>,
        used: usize,
    ) {
        let _copying = IntoSnapshot::begin();
        self.clear();
        self.most_lives = self.most_lives.max(source.len());
        self.most_used = self.most_used.max(used);
        let is_copied = !needs_drop::<T>() && self.lay_out_plain(source, used);
        if !is_copied && !self.reuse_entries(source) {
            self.rebuild(source);
        }
        (self.end, self.len) = (source.live().len(), source.len());
    }

    /// Enough entries for the free slots too, unless they are most of the pool.
    fn room(&self) -> usize {
        self.most_used.min(self.most_lives.saturating_mul(2))
    }

    /// Copies all the slots and returns `true`, or else makes an entry for each life and no other.
    #[inline]
    fn lay_out_plain(&mut self, source: &impl Source<T>, used: usize) -> bool {
        self.words.clear();
        let more = self.room().saturating_sub(self.entries.len());
        self.entries.reserve(more);

        // With more than a fifth of the slots free, skipping them is faster.
        let is_dense = used - source.len() <= used / 5;
        let block = source.block(used).filter(|_| is_dense);
        if let Some(block) = block {
            self.copy_block(block);
        } else {
            self.shorten_plain(source.len());
            // Any life will do for the new entries, since all are written next.
            let first_word = source.live().enumerate().find(|&(_, live)| live != 0);
            if let Some((index, live)) = first_word {
                let (stamp, object) = source.life(index * WORD + live.trailing_zeros() as usize);
                self.entries
                    .resize_with(source.len(), || (stamp, object.clone()));
            }
        }

        let mut next_entry = 0;
        self.words
            .extend(source.live().enumerate().map(|(index, live)| {
                let held = block.map_or(live, |_| bits_below(index, used));
                let first_entry = next_entry;
                next_entry += held.count_ones() as usize;
                Word {
                    held,
                    live,
                    first_entry,
                }
            }));
        block.is_some()
    }

    /// Zeroes what it cuts off, which may be all that is left of an ended life.
    fn shorten_plain(&mut self, len: usize) {
        let cut = self.entries.len().saturating_sub(len);
        self.entries.truncate(len);
        self.entries.spare_capacity_mut()[..cut].fill_with(MaybeUninit::zeroed);
    }

    /// Goes from the top down. Frames and restores go up, so each pass starts with what the last one
    /// left in the cache.
    #[inline]
    fn copy_block(&mut self, block: &[Slot<T>]) {
        let step = (32_usize << 10).div_ceil(size_of::<Slot<T>>());
        self.shorten_plain(block.len());
        let (old, new) = block.split_at(self.entries.len());
        self.entries.extend_from_slice(new);
        let entries = self.entries[..old.len()].rchunks_mut(step);
        for (entries, slots) in entries.zip(old.rchunks(step)) {
            entries.clone_from_slice(slots);
        }
    }

    /// Writes over the entries that there are. Returns `false` if a life has none, or an ended life
    /// has no clean object to take its place.
    #[inline]
    fn reuse_entries(&mut self, source: &impl Source<T>) -> bool {
        let mut is_done = self.words.len() >= source.live().len();
        let (entries, mut lives) = (&mut self.entries[..], source.live());
        for (index, word) in self.words.iter_mut().enumerate() {
            let (base, live) = (index * WORD, lives.next().unwrap_or(0));
            let mut left_over = 0;
            for offset in ones(word.live & !live) {
                let (stamp, copy) = &mut entries[word.entry(offset)];
                match source.get(base + offset) {
                    Some((_, clean)) => {
                        copy.clone_from(clean);
                        stamp.set(0);
                    }
                    None => left_over |= bit(offset),
                }
            }
            let reused = Word {
                live: live & word.held,
                ..*word
            };
            word.live = reused.live | left_over;
            reused.for_each_life(|offset, entry| {
                let ((stamp, object), entry) = (source.life(base + offset), &mut entries[entry]);
                entry.0 = stamp;
                if needs_drop::<T>() {
                    entry.1.clone_from(object);
                } else {
                    // As in a block. The entry may have been another slot's.
                    entry.1 = object.clone();
                }
            });
            is_done &= word.live == live;
        }
        is_done
    }

    /// Clones each life whose slot has no entry, and drops each entry that is left over from an ended
    /// one. If a clone panics, no entry is left.
    ///
    /// The entries go round a queue once, which puts the new ones in place with no second buffer.
    #[cold]
    fn rebuild(&mut self, source: &impl Source<T>) {
        let mut queue = VecDeque::from(mem::take(&mut self.entries));
        let mut words = mem::take(&mut self.words);
        words.resize(words.len().max(source.live().len()), Word::default());
        let lives = source.live().zip(&words);
        let missing = lives.map(|(live, word)| (live & !word.held).count_ones() as usize);
        let spare_room = self.room().saturating_sub(queue.len());
        queue.reserve(spare_room.max(missing.sum()));

        let (mut lives, mut first_entry) = (source.live(), 0);
        for (index, word) in words.iter_mut().enumerate() {
            let live = lives.next().unwrap_or(0);
            let held = word.held & !word.live | live;
            for offset in ones(word.held | live) {
                if word.held & bit(offset) == 0 {
                    let (stamp, object) = source.life(index * WORD + offset);
                    queue.push_back((stamp, object.clone()));
                } else if held & bit(offset) != 0 {
                    queue.rotate_left(1);
                } else {
                    queue.pop_front();
                }
            }
            *word = Word {
                held,
                live,
                first_entry,
            };
            first_entry += held.count_ones() as usize;
        }
        (self.entries, self.words) = (queue.into(), words);
    }
}

/// Safe code cannot see the bytes that a shorter `Vec` leaves behind.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[expect(unsafe_code)]
    fn a_plain_life_that_is_cut_off_leaves_no_bytes() {
        let life = |slot| (crate::PoolHandle::new(slot, crate::stamp::LATEST), u64::MAX);
        for lives in [0, 2] {
            let mut copies = Copies::from_lives((0..3).map(life), 3);
            copies.overwrite(&Copies::from_lives((0..lives).map(life), lives), lives);
            for entry in &copies.entries.spare_capacity_mut()[..3 - lives] {
                // SAFETY: the entry has been written, and any bytes are a stamp and a `u64`.
                assert_eq!(unsafe { entry.assume_init() }.1, 0);
            }
        }
    }
}
