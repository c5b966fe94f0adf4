//! Which slots are live, and which of the others the next spawn gets.

use core::mem;
use core::num::NonZero;

use super::bitset::{BitSet, Bits, WORD, bit, bits_from};
use super::column::Column;
use super::ready::{Cursor, Ready};

/// A slot below `used` is live, staged, ready or broken. The others have never been live, and may
/// be broken too. Spawns get the staged slots first, then the ready, the broken and the unused.
pub(super) struct Parking {
    /// The live slots and the staged ones.
    taken: BitSet,
    staged: Staged,
    ready: Ready,
    /// Slots whose objects a panic left in an unknown state.
    broken: BitSet,
    used: usize,
    peak: usize,
}

/// The slots for the next spawns, all in one word. They are `taken` already, so neither such a
/// spawn nor the release just before it has a set to update.
#[derive(Clone, Copy, Default)]
struct Staged {
    first: usize,
    /// Bit `n` stands for slot `first + n`.
    bits: Bits,
}

impl Staged {
    #[inline]
    const fn only(slot: usize) -> Self {
        Self {
            first: slot,
            bits: 1,
        }
    }

    /// The bits as they lie in their word.
    #[inline]
    const fn word(self) -> Bits {
        self.bits << (self.first % WORD)
    }
}

/// The hot paths.
impl Parking {
    pub(super) fn new() -> Self {
        Self {
            taken: BitSet::default(),
            staged: Staged::default(),
            ready: Ready::new(),
            broken: BitSet::default(),
            used: 0,
            peak: 0,
        }
    }

    /// Makes a staged or ready slot live.
    #[inline(always)]
    pub(super) fn take(&mut self) -> Option<usize> {
        let (first, bits) = match NonZero::new(self.staged.bits) {
            Some(bits) => (self.staged.first, bits),
            None => self.stage_ready()?,
        };
        self.staged.bits = bits.get() & (bits.get() - 1);
        Some(first + bits.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn stage_ready(&mut self) -> Option<(usize, NonZero<Bits>)> {
        let (first, bits) = self.ready.take_word()?;
        self.taken.insert_word(first, bits);
        self.staged = Staged { first, bits };
        Some((first, NonZero::new(bits)?))
    }

    /// Parks a live slot.
    #[inline(always)]
    pub(super) fn put(&mut self, slot: usize) {
        if self.staged.bits == 0 {
            self.staged = Staged::only(slot);
        } else {
            self.put_word(&mut Cursor::front(), slot, bit(slot));
        }
    }

    /// Parks the live slots that `bits` names in the word that holds `slot`.
    #[inline(always)]
    pub(super) fn put_word(&mut self, cursor: &mut Cursor, slot: usize, bits: Bits) {
        self.taken.remove_word(slot, bits);
        self.ready.put_word(cursor, slot, bits);
    }

    /// The first word that has live slots at or above `from`: its first slot, and those slots.
    #[inline]
    pub(super) fn next_live_word(&self, mut from: usize) -> Option<(usize, Bits)> {
        loop {
            let (base, mut bits) = self.taken.next_word(from)?;
            if base / WORD == self.staged.first / WORD {
                bits &= !self.staged.word();
            }
            if bits != 0 {
                return Some((base, bits));
            }
            from = base + WORD;
        }
    }
}

/// New peaks, panics and trimming.
impl Parking {
    pub(super) const fn peak(&self) -> usize {
        self.peak
    }

    /// The slot to use when none is staged or ready. It may be broken, or one past the pool's last.
    #[inline]
    pub(super) fn next_in_line(&self, in_use: usize) -> usize {
        let broken = (in_use < self.used).then(|| self.next_broken(0));
        broken.flatten().unwrap_or(self.used)
    }

    /// Makes the lowest unused slot live. All below it are, so it is a new peak unless the pool has
    /// been trimmed.
    #[inline]
    pub(super) fn take_unused(&mut self) -> usize {
        let slot = self.used;
        self.taken.insert(slot);
        self.used += 1;
        self.peak = self.peak.max(self.used);
        slot
    }

    #[inline]
    pub(super) fn is_broken(&self, slot: usize) -> bool {
        self.broken.contains(slot)
    }

    pub(super) fn next_broken(&self, from: usize) -> Option<usize> {
        self.broken.next(from)
    }

    /// Sets aside a slot that is not live.
    pub(super) fn set_broken(&mut self, slot: usize) {
        self.unstage();
        self.broken.insert(slot);
        self.ready
            .sort_without(|base| self.broken.word(base / WORD));
    }

    /// Takes back a broken slot that has a new object, or an unused one that has none.
    pub(super) fn clear_broken(&mut self, slot: usize) {
        self.broken.remove(slot);
        if slot < self.used {
            self.ready.put_word(&mut Cursor::front(), slot, bit(slot));
        }
    }

    /// One past the highest live slot.
    pub(super) fn live_end(&mut self) -> usize {
        self.unstage();
        self.taken.end()
    }

    /// Gives the next spawns the lowest of the slots that have been used.
    pub(super) fn sort(&mut self) {
        self.forget_use_from(self.used);
    }

    /// Counts the slots from `first` up, none of them live, as never used, and sorts the others.
    pub(super) fn forget_use_from(&mut self, first: usize) {
        self.unstage();
        self.ready
            .sort_without(|base| match first.saturating_sub(base) {
                kept @ ..WORD => bits_from(kept),
                _ => 0,
            });
        self.used = self.used.min(first);
    }

    fn unstage(&mut self) {
        let staged = mem::take(&mut self.staged);
        if staged.bits != 0 {
            self.put_word(&mut Cursor::front(), staged.first, staged.word());
        }
    }

    pub(super) fn columns(&mut self) -> [&mut dyn Column; 3] {
        [&mut self.taken, &mut self.ready, &mut self.broken]
    }
}
