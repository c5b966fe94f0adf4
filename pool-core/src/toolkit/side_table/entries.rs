//! A side table's storage: an array with a place for each slot, and a map of the entries set aside.
//!
//! The map is usually empty. It takes a slot's second entry, and one whose slot is far beyond the
//! array, so that a damaged handle cannot ask for gigabytes. Each far entry lets the array reach a
//! little further, so a table that really is sparse ends up in the array too.
//!
//! Where an entry is kept never shows: what a call does depends only on which keys there are.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::mem;
use core::num::NonZeroU64;
use core::ops::Bound::{Excluded, Unbounded};
use core::ops::Range;
use core::panic::UnwindSafe;

use super::merge::Merge;
use crate::PoolHandle;

/// The bytes that the array may always take: for a handle that was read from a file, and for any other.
#[cfg(feature = "serde")]
pub(super) const REACH_OF_STORED: usize = 16 << 10;
pub(super) const REACH: usize = 1 << 20;

/// The slots that each far entry adds to that.
const REACH_STEP: usize = 16;

/// A slot and a life in it. Keys sort by slot, and then from oldest to newest.
pub(super) type Key = (usize, PoolHandle<()>);

pub(super) struct Entries<V> {
    places: Vec<Option<(NonZeroU64, V)>>,
    aside: BTreeMap<Key, V>,
    /// The entries in both.
    len: usize,
    /// The slots that far entries have added to the array's reach.
    earned: usize,
}

// A `BTreeMap` would ask for `RefUnwindSafe` too.
impl<V: UnwindSafe> UnwindSafe for Entries<V> {}

#[inline]
pub(super) const fn key(slot: usize, stamp: NonZeroU64) -> Key {
    (slot, PoolHandle::new(slot, stamp))
}

impl<V> Entries<V> {
    pub(super) const fn new() -> Self {
        Self {
            places: Vec::new(),
            aside: BTreeMap::new(),
            len: 0,
            earned: 0,
        }
    }

    pub(super) fn reserve(&mut self, slots: usize) {
        self.places.reserve_exact(slots);
    }

    pub(super) const fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn get(&self, key: Key) -> Option<&V> {
        match self.places.get(key.0) {
            Some(Some((stamp, value))) if *stamp == key.1.stamp() => Some(value),
            _ => self.aside.get(&key),
        }
    }

    #[inline]
    pub(super) fn get_mut(&mut self, key: Key) -> Option<&mut V> {
        match self.places.get_mut(key.0) {
            Some(Some((stamp, value))) if *stamp == key.1.stamp() => Some(value),
            _ => self.aside.get_mut(&key),
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, key: Key) -> Option<V> {
        let place = self.places.get_mut(key.0);
        let placed = place.and_then(|place| place.take_if(|(stamp, _)| *stamp == key.1.stamp()));
        let value = placed
            .map(|(_, value)| value)
            .or_else(|| self.aside.remove(&key))?;
        self.len -= 1;
        Some(value)
    }

    /// The latest key in the slot of `limit` that is not after it.
    #[inline]
    pub(super) fn latest(&self, limit: Key) -> Option<Key> {
        let placed = self.placed_key(limit.0).filter(|&key| key <= limit);
        if self.aside.is_empty() {
            return placed;
        }
        let aside = self.aside.range(..=limit).next_back().map(|(&key, _)| key);
        placed.max(aside.filter(|key| key.0 == limit.0))
    }

    fn placed_key(&self, slot: usize) -> Option<Key> {
        let (stamp, _) = self.places.get(slot)?.as_ref()?;
        Some(key(slot, *stamp))
    }

    /// Grows the array to hold a `slot` that is known to exist.
    pub(super) fn cover(&mut self, slot: usize) {
        if slot >= self.places.len() {
            self.places.resize_with(slot + 1, || None);
        }
    }

    /// Adds a key that is not there. It takes its slot's place, since it is the likeliest to be live.
    #[inline]
    pub(super) fn add(&mut self, new @ (slot, life): Key, value: V, bytes: usize) {
        let free = bytes / size_of::<Option<(NonZeroU64, V)>>();
        let reach = (free + 2 * self.len).saturating_add(self.earned);
        if slot < reach.max(self.places.capacity()) {
            self.cover(slot);
            if let Some((stamp, value)) = self.places[slot].replace((life.stamp(), value)) {
                self.aside.insert(key(slot, stamp), value);
            }
        } else {
            self.earned = self.earned.saturating_add(REACH_STEP);
            self.aside.insert(new, value);
        }
        self.len += 1;
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = (Key, &V)> + Clone {
        let placed = self.places.iter().enumerate().filter_map(|(slot, place)| {
            place
                .as_ref()
                .map(|(stamp, value)| (key(slot, *stamp), value))
        });
        Merge::new(placed, self.aside.iter().map(|(&key, value)| (key, value)))
    }

    pub(super) fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = (Key, &mut V)> {
        let placed = self
            .places
            .iter_mut()
            .enumerate()
            .filter_map(|(slot, place)| {
                place
                    .as_mut()
                    .map(|(stamp, value)| (key(slot, *stamp), value))
            });
        Merge::new(
            placed,
            self.aside.iter_mut().map(|(&key, value)| (key, value)),
        )
    }

    /// Gives `take` each entry that `is_done`, in order. Either may panic.
    pub(super) fn remove_each(
        &mut self,
        mut is_done: impl FnMut(Key, &mut V) -> bool,
        mut take: impl FnMut(Key, V),
    ) {
        let mut from = 0;
        let mut next = self.aside.keys().next().copied();
        while let Some(key) = next {
            let end =
                key.0 + usize::from(self.placed_key(key.0).is_some_and(|placed| placed < key));
            self.remove_placed(from..end, &mut is_done, &mut take);
            from = from.max(end);
            next = self
                .aside
                .range((Excluded(key), Unbounded))
                .next()
                .map(|(&key, _)| key);
            if self
                .aside
                .get_mut(&key)
                .is_some_and(|value| is_done(key, value))
            {
                take(key, self.remove(key).expect("it was just found"));
            }
        }
        self.remove_placed(from..usize::MAX, &mut is_done, &mut take);
    }

    /// The same for the places of these `slots`.
    fn remove_placed(
        &mut self,
        slots: Range<usize>,
        is_done: &mut impl FnMut(Key, &mut V) -> bool,
        take: &mut impl FnMut(Key, V),
    ) {
        let end = slots.end.min(self.places.len());
        let places = self.places.get_mut(slots.start..end).unwrap_or_default();
        for (slot, place) in (slots.start..).zip(places) {
            let done = place.take_if(|(stamp, value)| is_done(key(slot, *stamp), value));
            if let Some((stamp, value)) = done {
                // Before `take`, which may panic.
                self.len -= 1;
                take(key(slot, stamp), value);
            }
        }
    }

    /// Forgets the places from `slot` on, which are empty.
    pub(super) fn truncate(&mut self, slot: usize) {
        self.places.truncate(slot);
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
        let _aside = mem::take(&mut self.aside);
        self.places.clear();
    }
}

impl<V: Clone> Entries<V> {
    /// Reuses the values' buffers. The count follows each entry, so that it is right if a clone panics.
    pub(super) fn clone_from(&mut self, source: &Self) {
        self.clone_aside_from(source);
        if let Some(last) = source.places.len().checked_sub(1) {
            self.cover(last);
        }
        for (slot, place) in self.places.iter_mut().enumerate() {
            match (
                &mut *place,
                source.places.get(slot).and_then(Option::as_ref),
            ) {
                (Some(entry), Some((stamp, value))) => {
                    entry.1.clone_from(value);
                    entry.0 = *stamp;
                }
                (None, Some(entry)) => {
                    *place = Some(entry.clone());
                    self.len += 1;
                }
                (Some(_), None) => {
                    self.len -= 1;
                    drop(place.take());
                }
                (None, None) => {}
            }
        }
        self.truncate(source.places.len());
    }

    fn clone_aside_from(&mut self, source: &Self) {
        self.aside.retain(|key, _| {
            let stays = source.aside.contains_key(key);
            self.len -= usize::from(!stays);
            stays
        });
        for (key, value) in &source.aside {
            match self.aside.get_mut(key) {
                Some(old) => old.clone_from(value),
                None => {
                    self.aside.insert(*key, value.clone());
                    self.len += 1;
                }
            }
        }
    }
}
