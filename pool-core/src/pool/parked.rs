//! Which slots are parked, and which of them the next spawn gets.

use alloc::vec::Vec;

use super::bitset::BitSet;

/// The record of the slots that are not live. It holds no objects and runs no user code.
///
/// A slot below `used` is live, ready or broken. The others have never been live, and may be
/// broken too. Only ready slots concern the hot path, which therefore keeps no counter.
#[derive(Default)]
pub(super) struct Parked {
    /// A stack, so that a spawn gets the object likeliest to be in the cache.
    pub(super) ready: Vec<u32>,
    /// Slots whose objects a panic left in an unknown state.
    pub(super) broken: BitSet,
    used: usize,
    broken_below_used: usize,
    peak: usize,
}

impl Parked {
    /// The number of live slots.
    #[inline]
    pub(super) fn in_use(&self) -> usize {
        self.used - self.broken_below_used - self.ready.len()
    }

    pub(super) const fn peak(&self) -> usize {
        self.peak
    }

    #[inline]
    pub(super) fn take(&mut self) -> Option<usize> {
        self.ready.pop().map(|slot| slot as usize)
    }

    #[inline]
    pub(super) fn put(&mut self, slot: usize) {
        self.ready.push(slot as u32);
    }

    /// The slot to use when none is ready. It may be broken, or one past the pool's last.
    #[inline]
    pub(super) fn next_in_line(&self) -> usize {
        let broken = (self.broken_below_used > 0).then(|| self.broken.next(0));
        broken.flatten().unwrap_or(self.used)
    }

    /// Takes the lowest slot that has never been live. All below it are live, so it is a new peak
    /// unless the pool has been trimmed.
    #[inline]
    pub(super) fn take_unused(&mut self) -> usize {
        self.used += 1;
        self.peak = self.peak.max(self.used);
        self.used - 1
    }

    /// Sets aside a slot that is neither live nor ready.
    #[cold]
    pub(super) fn put_broken(&mut self, slot: usize) {
        self.broken.insert(slot);
        self.broken_below_used += usize::from(slot < self.used);
    }

    /// Sets aside a slot that may be ready.
    #[cold]
    pub(super) fn move_to_broken(&mut self, slot: usize) {
        self.ready.retain(|&ready| ready as usize != slot);
        self.put_broken(slot);
    }

    /// Takes back a broken slot that has a new object.
    pub(super) fn put_rebuilt(&mut self, slot: usize) {
        self.broken.remove(slot);
        if slot < self.used {
            self.broken_below_used -= 1;
            self.put(slot);
        }
    }

    /// Counts the slots from `first` up, none of them live, as never used.
    pub(super) fn forget_use_from(&mut self, first: usize) {
        let in_use = self.in_use();
        self.ready.retain(|&slot| (slot as usize) < first);
        self.used = self.used.min(first);
        self.broken_below_used = self.used - in_use - self.ready.len();
    }
}
