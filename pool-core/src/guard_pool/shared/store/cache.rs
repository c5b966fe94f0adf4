//! The few parked objects that one thread can reach without a lock.

use core::array;
use core::sync::atomic::AtomicU8;

use super::atomic_box::AtomicBox;
use super::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use super::sync::atomic::{AtomicU16, AtomicU32};
use super::{Padded, SharedNode};
use crate::guard_pool::node::{Block, Node};

/// With the cache's numbers, these fill 256 bytes. A model needs few enough to fill them.
pub(super) const SLOTS: usize = if cfg!(all(test, pool_loom)) { 2 } else { 31 };

/// How many objects move to or from a cache while the lock is held anyway. Half, so that there is
/// then room both to take and to park.
pub(super) const BATCH: usize = SLOTS.div_ceil(2);

/// The way that a batch moves, as seen from the cache.
#[derive(Clone, Copy)]
enum Flow {
    In = 1,
    Out = 2,
}

type Slot<T> = AtomicBox<Block<T, Padded<()>>>;

/// Any thread may take from a cache. Only the thread that holds its id may park in it or refill it.
#[repr(C, align(128))]
pub(super) struct ThreadCache<T> {
    /// Counts finished parks, so that a search can tell that it may have missed one.
    parks: AtomicU32,
    /// How many slots may be filled: 0 while the cache is closed. Changed only under the lock. A
    /// park that reads it late is still counted, so it needs no ordering.
    limit: AtomicU16,
    /// A guess at where the full slots end, which saves scanning them. Any value is correct, for
    /// this field and the next, so they need no ordering and are not loom's.
    top: AtomicU8,
    /// The [`Flow`] of the last batch, or 0.
    last_flow: AtomicU8,
    slots: [Slot<T>; SLOTS],
}

impl<T> ThreadCache<T> {
    pub(super) fn closed() -> Self {
        Self {
            parks: AtomicU32::new(0),
            limit: AtomicU16::new(0),
            top: AtomicU8::new(1),
            last_flow: AtomicU8::new(0),
            slots: array::from_fn(|_| AtomicBox::empty()),
        }
    }

    pub(super) fn open(&self, slots: usize) {
        debug_assert!((1..=SLOTS).contains(&slots));
        self.limit.store(slots as u16, Relaxed);
    }

    pub(super) fn close(&self) {
        self.limit.store(0, Relaxed);
    }

    #[inline]
    pub(super) fn is_open(&self) -> bool {
        self.limit() > 0
    }

    #[inline]
    fn limit(&self) -> usize {
        self.limit.load(Relaxed) as usize
    }

    /// Only the first slot, which serves a thread with one guard, is looked at inline.
    #[inline]
    pub(super) fn take(&self) -> Option<SharedNode<T>> {
        let first = self.slots[0].take().map(Node);
        first.or_else(|| self.take_from_rest())
    }

    #[inline(never)]
    fn take_from_rest(&self) -> Option<SharedNode<T>> {
        let take = |index: usize| {
            let node = Node(self.slots.get(index)?.take()?);
            self.top.store(index as u8, Relaxed);
            Some(node)
        };
        take(self.top().wrapping_sub(1)).or_else(|| (1..SLOTS).rev().find_map(take))
    }

    #[inline]
    fn top(&self) -> usize {
        self.top.load(Relaxed).into()
    }

    /// How many objects the next batch may have. Two in a row that go the same way suggest that this
    /// thread is one end of a pipeline, and needs no room for the other way.
    fn batch(&self, flow: Flow) -> usize {
        let is_repeat = self.last_flow.load(Relaxed) == flow as u8;
        self.last_flow.store(flow as u8, Relaxed);
        if is_repeat { SLOTS } else { BATCH }
    }

    /// Takes out a batch, one object for each call to `next`.
    pub(super) fn spill(&self) -> impl Iterator<Item = SharedNode<T>> {
        self.drain().take(self.batch(Flow::Out))
    }

    /// Takes one object for each call to `next`.
    pub(super) fn drain(&self) -> impl Iterator<Item = SharedNode<T>> {
        self.slots.iter().filter_map(AtomicBox::take).map(Node)
    }

    /// Gives the node back if the cache is full or closed.
    #[inline]
    pub(super) fn park(&self, node: SharedNode<T>) -> Result<(), SharedNode<T>> {
        let Some(index) = self.empty_slot() else {
            return Err(node);
        };
        self.top.store(index as u8 + 1, Relaxed);
        self.put(index, node);
        Ok(())
    }

    /// Tries only the first slot, which serves a thread with one guard.
    #[inline]
    pub(super) fn park_in_first(&self, node: SharedNode<T>) -> Result<(), SharedNode<T>> {
        if !self.is_open() || !self.slots[0].is_empty() {
            return Err(node);
        }
        self.put(0, node);
        Ok(())
    }

    #[inline]
    fn put(&self, index: usize, node: SharedNode<T>) {
        self.slots[index].put(node.0);
        // After the put: whoever sees this count must also see the object.
        let parks = self.parks.load(Relaxed).wrapping_add(1);
        self.parks.store(parks, Release);
    }

    /// Brings in a batch, and takes no more than that from `nodes`. The caller holds the lock, so no
    /// search is running that needs a count.
    pub(super) fn refill(&self, nodes: impl Iterator<Item = SharedNode<T>>) {
        let room = self
            .limit()
            .saturating_sub(self.len())
            .min(self.batch(Flow::In));
        // All are taken before any is prefetched, since a compare-and-swap would wait for that.
        let mut batch = [const { None }; SLOTS];
        for (place, node) in batch.iter_mut().take(room).zip(nodes) {
            *place = Some(node);
        }

        // Only this thread fills slots, so the empty ones that it counted are still there.
        let nodes = batch.iter_mut().map_while(Option::take);
        let empty_slots = (1..).zip(&self.slots).filter(|(_, slot)| slot.is_empty());
        for (node, (top, slot)) in nodes.zip(empty_slots) {
            slot.put(node.prefetch().0);
            self.top.store(top, Relaxed);
        }
    }

    #[inline]
    fn empty_slot(&self) -> Option<usize> {
        let usable = &self.slots[..self.limit().min(SLOTS)];
        let is_empty = |&index: &usize| usable.get(index).is_some_and(AtomicBox::is_empty);
        let likely = [0, self.top()].into_iter().find(is_empty);
        likely.or_else(|| usable.iter().position(AtomicBox::is_empty))
    }

    pub(super) fn parks(&self) -> u32 {
        self.parks.load(Acquire)
    }

    pub(super) fn len(&self) -> usize {
        self.slots.iter().filter(|slot| !slot.is_empty()).count()
    }
}
