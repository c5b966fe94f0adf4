//! Spawn order, as a doubly linked list laid over the slots.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use super::cells::Cells;
use super::column::{Column, Columns};
use crate::PoolHandle;

/// No slot has this index, so looking it up finds nothing.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    older: u32,
    newer: u32,
}

impl Default for Link {
    fn default() -> Self {
        Self {
            older: NONE,
            newer: NONE,
        }
    }
}

#[derive(Default)]
pub(super) struct Order {
    /// One per slot. Only those of live slots mean anything.
    links: Vec<Link>,
    /// The link of `NONE`, which closes the ring: `newer` is the oldest slot, `older` the newest.
    ends: Link,
}

impl Order {
    /// The oldest slot, or a number that no slot has.
    pub(super) const fn oldest(&self) -> usize {
        self.ends.newer as usize
    }

    #[inline]
    pub(super) fn push_newest(&mut self, slot: usize) {
        let older = self.ends.older;
        self.links[slot] = Link { older, newer: NONE };
        self.link(older).newer = slot as u32;
        self.ends.older = slot as u32;
    }

    #[inline]
    pub(super) fn remove(&mut self, slot: usize) {
        let Link { older, newer } = self.links[slot];
        self.link(older).newer = newer;
        self.link(newer).older = older;
    }

    #[inline]
    fn link(&mut self, slot: u32) -> &mut Link {
        self.links.get_mut(slot as usize).unwrap_or(&mut self.ends)
    }

    /// The order of these slots, which are all below `end`.
    #[cfg(feature = "serde")]
    pub(super) fn from_oldest_first(slots: impl Iterator<Item = u32>, end: usize) -> Self {
        let mut order = Self::default();
        order.links.resize_with(end, Link::default);
        slots.for_each(|slot| order.push_newest(slot as usize));
        order
    }

    pub(super) fn clear(&mut self) {
        self.ends = Link::default();
    }

    /// Becomes a copy of `other`, whose live slots are all below `end`. Grows only if it must.
    pub(super) fn copy_from(&mut self, other: &Self, end: usize) {
        if self.links.len() < end {
            self.links.resize_with(end, Link::default);
        }
        self.links[..end].copy_from_slice(&other.links[..end]);
        self.ends = other.ends;
    }
}

impl Clone for Order {
    fn clone(&self) -> Self {
        Self {
            links: self.links.clone(),
            ends: self.ends,
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.copy_from(source, source.links.len());
    }
}

impl Column for Order {
    fn resize(&mut self, allocated: usize, others: Columns<'_, '_>) -> Result<(), TryReserveError> {
        Column::resize(&mut self.links, allocated, others)
    }
}

/// The live objects from oldest to newest.
pub(in crate::pool) struct OrderWalk<'a, T> {
    cells: &'a Cells<T>,
    links: &'a [Link],
    oldest: usize,
    newest: usize,
    remaining: usize,
}

impl<'a, T> OrderWalk<'a, T> {
    pub(super) fn new(cells: &'a Cells<T>, order: &'a Order, live: usize) -> Self {
        Self {
            cells,
            links: &order.links,
            oldest: order.oldest(),
            newest: order.ends.older as usize,
            remaining: live,
        }
    }

    #[inline]
    pub(in crate::pool) const fn len(&self) -> usize {
        self.remaining
    }

    #[inline]
    pub(in crate::pool) fn next_oldest(&mut self) -> Option<(PoolHandle<T>, &'a T)> {
        let life = self.take(self.oldest)?;
        self.oldest = self.links[self.oldest].newer as usize;
        Some(life)
    }

    #[inline]
    pub(in crate::pool) fn next_newest(&mut self) -> Option<(PoolHandle<T>, &'a T)> {
        let life = self.take(self.newest)?;
        self.newest = self.links[self.newest].older as usize;
        Some(life)
    }

    #[inline]
    fn take(&mut self, slot: usize) -> Option<(PoolHandle<T>, &'a T)> {
        self.remaining = self.remaining.checked_sub(1)?;
        let (stamp, object) = self.cells.get(slot)?;
        Some((stamp.live_handle(slot), object))
    }
}

impl<T> Clone for OrderWalk<'_, T> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}
