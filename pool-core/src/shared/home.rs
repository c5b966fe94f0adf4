//! The few parked objects that one thread can reach without a lock.

use core::array;

use super::atomic_box::AtomicBox;
use super::node::{Node, Padded};
use super::sync::atomic::AtomicUsize;
use super::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// With the counter, these fill 128 bytes. A model needs few enough to fill them.
const SLOTS: usize = if cfg!(all(test, pool_loom)) { 2 } else { 15 };

/// How many objects move to or from a home while the lock is held anyway.
pub(super) const BATCH: usize = SLOTS.div_ceil(2);

/// Any thread may take from a home. Only the thread in its seat may park in it.
#[repr(align(128))]
pub(super) struct Home<T> {
    /// Counts finished parks, so that a search can tell that it may have missed one.
    parks: AtomicUsize,
    slots: [AtomicBox<[Padded<T>; 1]>; SLOTS],
}

impl<T> Home<T> {
    pub(super) fn new() -> Self {
        Self {
            parks: AtomicUsize::new(0),
            slots: array::from_fn(|_| AtomicBox::empty()),
        }
    }

    #[inline]
    pub(super) fn take(&self) -> Option<Node<T>> {
        self.slots.iter().find_map(AtomicBox::take)
    }

    /// Gives the node back if the home is full.
    #[inline]
    pub(super) fn park(&self, node: Node<T>) -> Result<(), Node<T>> {
        let Some(slot) = self.slots.iter().find(|slot| slot.is_empty()) else {
            return Err(node);
        };
        slot.put(node);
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
