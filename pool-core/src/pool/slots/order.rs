//! Spawn order, as a doubly linked list laid over the slots.

use alloc::vec::Vec;

/// No slot has this index, so looking it up finds nothing.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    older: u32,
    newer: u32,
}

pub(super) struct Order {
    /// One per slot. Only those of live slots mean anything.
    pub(super) links: Vec<Link>,
    oldest: u32,
    newest: u32,
}

impl Order {
    pub(super) const fn new() -> Self {
        Self {
            links: Vec::new(),
            oldest: NONE,
            newest: NONE,
        }
    }

    /// The oldest and the newest slot, if the list is not empty.
    pub(super) const fn ends(&self) -> (usize, usize) {
        (self.oldest as usize, self.newest as usize)
    }

    #[inline]
    pub(super) fn newer_than(&self, slot: usize) -> usize {
        self.links[slot].newer as usize
    }

    #[inline]
    pub(super) fn older_than(&self, slot: usize) -> usize {
        self.links[slot].older as usize
    }

    pub(super) fn push_newest(&mut self, slot: usize) {
        let older = self.newest;
        self.links[slot] = Link { older, newer: NONE };
        *self.after(older) = slot as u32;
        self.newest = slot as u32;
    }

    pub(super) fn remove(&mut self, slot: usize) {
        let Link { older, newer } = self.links[slot];
        *self.after(older) = newer;
        *self.before(newer) = older;
    }

    fn after(&mut self, slot: u32) -> &mut u32 {
        let link = self.links.get_mut(slot as usize);
        link.map_or(&mut self.oldest, |link| &mut link.newer)
    }

    fn before(&mut self, slot: u32) -> &mut u32 {
        let link = self.links.get_mut(slot as usize);
        link.map_or(&mut self.newest, |link| &mut link.older)
    }
}
