//! Another system's data for one pool's objects.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::num::NonZeroU64;

use crate::{Policy, PoolHandle};

/// Another system's data for the objects of one [`Pool`](crate::Pool), by handle.
///
/// It is an array with an entry for each slot, so finding, inserting and removing are O(1), and its
/// memory follows the highest slot. A handle finds only its own entry, never that of an earlier or
/// later life in the slot.
///
/// The table is not told when a life ends. That entry stays until it is removed, or until a later
/// life's insert replaces it: `table.retain(|handle, _| pool.contains(handle))` sweeps them all.
///
/// # Example
///
/// ```
/// use pool_core::{Policy, Pool, SideTable};
///
/// let mut names: Pool<String> = Pool::new("names", Policy::new())?;
/// let mut volumes = SideTable::new();
///
/// let orc = names.spawn()?;
/// volumes.insert(orc, 0.5);
/// assert_eq!(volumes.get(orc), Some(&0.5));
///
/// names.release(orc);
/// let troll = names.spawn()?; // the same slot, in a new life
/// assert_eq!(volumes.get(troll), None);
/// # Ok::<(), pool_core::Error>(())
/// ```
pub struct SideTable<T, V> {
    entries: Vec<Option<Entry<V>>>,
    len: usize,
    object: PhantomData<fn() -> T>,
}

struct Entry<V> {
    stamp: NonZeroU64,
    value: V,
}

impl<T, V> SideTable<T, V> {
    /// An empty table. Allocates nothing.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            entries: Vec::new(),
            len: 0,
            object: PhantomData,
        }
    }

    /// Gives the handle a value, and returns the one that it had.
    ///
    /// The last insert wins, so any other handle's entry in the same slot is dropped. The default
    /// handle is ignored.
    pub fn insert(&mut self, handle: PoolHandle<T>, value: V) -> Option<V> {
        let (slot, stamp) = (handle.slot(), handle.stamp());
        if slot >= Policy::MAX_LIMIT {
            return None;
        }
        if slot >= self.entries.len() {
            self.entries.resize_with(slot + 1, || None);
        }
        let old = self.entries[slot].replace(Entry { stamp, value });
        self.len += usize::from(old.is_none());
        old.filter(|old| old.stamp == stamp).map(|old| old.value)
    }

    /// The handle's value.
    #[inline]
    #[must_use]
    pub fn get(&self, handle: PoolHandle<T>) -> Option<&V> {
        let entry = self.entries.get(handle.slot())?.as_ref()?;
        (entry.stamp == handle.stamp()).then_some(&entry.value)
    }

    /// The handle's value.
    #[inline]
    #[must_use]
    pub fn get_mut(&mut self, handle: PoolHandle<T>) -> Option<&mut V> {
        let entry = self.entries.get_mut(handle.slot())?.as_mut()?;
        (entry.stamp == handle.stamp()).then_some(&mut entry.value)
    }

    /// Takes the handle's value out.
    pub fn remove(&mut self, handle: PoolHandle<T>) -> Option<V> {
        let place = self.entries.get_mut(handle.slot())?;
        let entry = place.take_if(|entry| entry.stamp == handle.stamp())?;
        self.len -= 1;
        Some(entry.value)
    }

    /// Whether the handle has a value.
    #[inline]
    #[must_use]
    pub fn contains(&self, handle: PoolHandle<T>) -> bool {
        self.get(handle).is_some()
    }

    /// The number of entries.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no entry.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Each value with its handle, in slot order. O(highest slot).
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (PoolHandle<T>, &V)> + Clone {
        self.entries.iter().enumerate().filter_map(|(slot, entry)| {
            let Entry { stamp, value } = entry.as_ref()?;
            Some((PoolHandle::new(slot, *stamp), value))
        })
    }

    /// Visits each entry in slot order, and drops those for which `keep` returns `false`.
    pub fn retain(&mut self, mut keep: impl FnMut(PoolHandle<T>, &mut V) -> bool) {
        for (slot, place) in self.entries.iter_mut().enumerate() {
            let gone =
                place.take_if(|entry| !keep(PoolHandle::new(slot, entry.stamp), &mut entry.value));
            // Before it is dropped, which may panic.
            self.len -= usize::from(gone.is_some());
        }
    }

    /// Drops every entry, and keeps the allocation.
    pub fn clear(&mut self) {
        self.len = 0;
        self.entries.clear();
    }
}

// By hand, since the derives would ask the same traits of `T`.

impl<T, V> Default for SideTable<T, V> {
    fn default() -> Self {
        Self::new()
    }
}

/// `clone_from` reuses the table's memory and its values' buffers, for rollback.
impl<T, V: Clone> Clone for SideTable<T, V> {
    fn clone(&self) -> Self {
        let mut clone = Self::new();
        clone.clone_from(self);
        clone
    }

    fn clone_from(&mut self, source: &Self) {
        if self.entries.len() < source.entries.len() {
            self.entries.resize_with(source.entries.len(), || None);
        }
        // `len` follows each entry, so that it is still right if a clone panics.
        for (slot, place) in self.entries.iter_mut().enumerate() {
            match (
                &mut *place,
                source.entries.get(slot).and_then(Option::as_ref),
            ) {
                (Some(entry), Some(Entry { stamp, value })) => {
                    entry.value.clone_from(value);
                    entry.stamp = *stamp;
                }
                (None, Some(Entry { stamp, value })) => {
                    *place = Some(Entry {
                        stamp: *stamp,
                        value: value.clone(),
                    });
                    self.len += 1;
                }
                (Some(_), None) => {
                    self.len -= 1;
                    drop(place.take());
                }
                (None, None) => {}
            }
        }
    }
}

impl<T, V: PartialEq> PartialEq for SideTable<T, V> {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.iter().eq(other.iter())
    }
}

impl<T, V: Eq> Eq for SideTable<T, V> {}

impl<T, V: fmt::Debug> fmt::Debug for SideTable<T, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
