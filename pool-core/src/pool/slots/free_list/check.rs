//! What the storage's invariant check needs to see of the free list.

use alloc::vec::Vec;

use super::{FreeList, MAX_RECENT};
use crate::pool::slots::bitset::WORD;

impl FreeList {
    /// Whether spawns, and whether releases, may take the fast path.
    pub(in crate::pool::slots) fn fast_paths(&self) -> (bool, bool) {
        (self.floor != usize::MAX, self.ceiling.get() != 0)
    }

    /// The stack's recent slots, after checking the fields that derive from others.
    pub(in crate::pool::slots) fn checked_recent(&self, allocated: usize) -> &[u32] {
        let ceiling = self.settled + MAX_RECENT;
        assert!(self.settled <= self.top() && self.top() <= ceiling);
        assert!([usize::MAX, self.settled_level].contains(&self.floor));
        assert_eq!(self.settled_level, self.stack.level_at(self.settled));
        assert!([0, self.stack.level_at(ceiling)].contains(&self.ceiling.get()));
        assert!(self.peak >= self.listed - self.settled);
        self.stack.check(allocated);
        let listed = self.occupied.iter().map(|slot| slot as u32);
        let mut listed = Vec::from_iter(listed.chain(self.stack()[..self.settled].iter().copied()));
        listed.sort_unstable();
        assert_eq!(listed.len(), self.listed);
        assert!(listed.is_sorted_by(|a, b| a < b));
        assert_eq!(
            listed.last().map_or(0, |&slot| slot as usize + 1),
            self.used
        );
        let full = (self.first_unlisted * WORD) as u32;
        assert!((0..full).eq(listed.into_iter().take_while(|&slot| slot < full)));
        &self.stack()[self.settled..]
    }
}
