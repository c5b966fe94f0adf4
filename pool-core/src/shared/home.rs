//! The few parked objects that one thread can reach without a lock.

use alloc::boxed::Box;
use core::array;

use super::atomic_box::AtomicBox;
use super::node::{Block, Node};
use super::sync::atomic::AtomicUsize;
use super::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// With the counter, these fill 256 bytes. A model needs few enough to fill them.
const SLOTS: usize = if cfg!(all(test, pool_loom)) { 2 } else { 31 };

/// How many objects move to or from a home while the lock is held anyway.
pub(super) const BATCH: usize = SLOTS.div_ceil(2);

type Slot<T> = AtomicBox<Block<T>>;

/// Any thread may take from a home. Only the thread in its seat may park in it.
#[repr(align(128))]
pub(super) struct Home<T> {
    /// Counts finished parks, so that a search can tell that it may have missed one.
    parks: AtomicUsize,
    slots: [Slot<T>; SLOTS],
}

impl<T> Home<T> {
    pub(super) fn new() -> Self {
        Self {
            parks: AtomicUsize::new(0),
            slots: array::from_fn(|_| AtomicBox::empty()),
        }
    }

    /// Only the first slot, which serves a thread with one guard, is looked at inline.
    #[inline]
    pub(super) fn take(&self) -> Option<Node<T>> {
        self.slots[0]
            .take()
            .or_else(|| self.take_from_rest())
            .map(Node)
    }

    #[inline(never)]
    fn take_from_rest(&self) -> Option<Box<Block<T>>> {
        self.slots[1..].iter().find_map(AtomicBox::take)
    }

    #[inline]
    fn empty_slot(&self) -> Option<&Slot<T>> {
        let first = Some(&self.slots[0]).filter(|slot| slot.is_empty());
        first.or_else(|| self.empty_slot_in_rest())
    }

    #[inline(never)]
    fn empty_slot_in_rest(&self) -> Option<&Slot<T>> {
        self.slots[1..].iter().find(|slot| slot.is_empty())
    }

    /// Gives the node back if the home is full.
    #[inline]
    pub(super) fn park(&self, node: Node<T>) -> Result<(), Node<T>> {
        let Some(slot) = self.empty_slot() else {
            return Err(node);
        };
        slot.put(node.0);
        // After the put: whoever sees this count must also see the object.
        let parks = self.parks.load(Relaxed).wrapping_add(1);
        self.parks.store(parks, Release);
        Ok(())
    }

    pub(super) fn parks(&self) -> usize {
        self.parks.load(Acquire)
    }

    pub(super) fn len(&self) -> usize {
        self.slots.iter().filter(|slot| !slot.is_empty()).count()
    }
}
