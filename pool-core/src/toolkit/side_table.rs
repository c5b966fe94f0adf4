//! Another system's data for one pool's objects.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::num::NonZeroU64;
use core::ops::{Index, IndexMut};

use crate::{Policy, Pool, PoolHandle};

/// Another system's data for the objects of one [`Pool`], by handle.
///
/// It is an array with an entry for each slot, so finding, inserting and removing are O(1), and its
/// memory follows the highest slot. A handle finds only its own entry, never that of an earlier or
/// later life in the slot.
///
/// The table is not told when a life ends, so that entry stays. [`sync`](Self::sync) brings the table
/// up to date with the pool, and is the way to hold what must be given back, such as an engine's
/// bodies or sound channels.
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

    /// An empty table that allocates nothing more for a pool of up to this many `slots`.
    #[must_use]
    pub fn with_capacity(slots: usize) -> Self {
        Self {
            entries: Vec::with_capacity(slots),
            ..Self::new()
        }
    }

    /// Leaves exactly one entry for each live object in `pool`. O(slots in the table + live), and
    /// once the table has grown it allocates nothing.
    ///
    /// First `close` gets each entry whose life has ended, by a release, recycling or a restore.
    /// Then `open` makes a value for each life that has none. Both go in slot order, and both get the
    /// `context`, such as the engine. No value is just dropped, even if one of them panics.
    ///
    /// A pool with a [`stable_id`](Policy::stable_id) issues handles again after a restore, and the
    /// table cannot tell such a life from the first. So sync straight after a rollback, before any
    /// spawn. Before loading another save, check it with `prepare_restore`, then call `release_all`
    /// and sync. Release and sync also before you drop the table, which closes nothing.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{SideTable, pool};
    ///
    /// let mut voices = pool!(<String> { max: 2, overflow: RecycleOldest });
    /// let (mut channels, mut free_channels) = (SideTable::new(), vec![1, 2]);
    /// for _ in 0..10 {
    ///     let voice = voices.spawn()?;
    ///     channels.sync(
    ///         &voices,
    ///         &mut free_channels,
    ///         |free, _, _| free.pop().expect("a recycled voice has given its channel back"),
    ///         |free, _, channel| free.push(channel),
    ///     );
    ///     assert!(channels.contains(voice));
    /// }
    /// # Ok::<(), pool_core::Exhausted>(())
    /// ```
    pub fn sync<C: ?Sized>(
        &mut self,
        pool: &Pool<T>,
        context: &mut C,
        mut open: impl FnMut(&mut C, PoolHandle<T>, &T) -> V,
        mut close: impl FnMut(&mut C, PoolHandle<T>, V),
    ) {
        self.remove_each(
            |handle, _| !pool.contains(handle),
            |handle, value| close(context, handle, value),
        );
        for (handle, object) in pool {
            if !self.contains(handle) {
                self.replace(handle, || open(context, handle, object));
            }
        }
    }

    /// Gives the handle a value, and returns the one that it had.
    ///
    /// The last insert wins, so any other handle's entry in the same slot is dropped, and the table
    /// grows to reach any slot. For a handle that may be late or damaged, use
    /// [`insert_live`](Self::insert_live); for values that must not be dropped, [`sync`](Self::sync).
    /// The default handle is ignored.
    pub fn insert(&mut self, handle: PoolHandle<T>, value: V) -> Option<V> {
        if handle.slot() >= Policy::MAX_LIMIT {
            return None;
        }
        let (owner, old) = self.replace(handle, || value)?;
        (owner == handle).then_some(old)
    }

    /// Gives the handle a value if it is live in `pool`, and returns the entry that this displaced,
    /// whichever life that belonged to.
    ///
    /// # Errors
    ///
    /// Gives `value` back if the handle is not live. The table is then as it was.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{SideTable, pool};
    ///
    /// let (mut units, mut paths) = (pool!(<String> { max: 1 }), SideTable::new());
    /// let dead = units.spawn()?;
    /// units.release(dead);
    /// let alive = units.spawn()?;
    ///
    /// assert_eq!(paths.insert_live(&units, alive, "north"), Ok(None));
    /// // A search for the earlier life finishes late.
    /// assert_eq!(paths.insert_live(&units, dead, "south"), Err("south"));
    /// assert_eq!(paths[alive], "north");
    /// # Ok::<(), pool_core::Exhausted>(())
    /// ```
    pub fn insert_live(
        &mut self,
        pool: &Pool<T>,
        handle: PoolHandle<T>,
        value: V,
    ) -> Result<Option<(PoolHandle<T>, V)>, V> {
        if pool.contains(handle) {
            Ok(self.replace(handle, || value))
        } else {
            Err(value)
        }
    }

    /// Grows the table before it makes the value, so that nothing can fail once there is one.
    fn replace(
        &mut self,
        handle: PoolHandle<T>,
        make: impl FnOnce() -> V,
    ) -> Option<(PoolHandle<T>, V)> {
        let (slot, stamp) = (handle.slot(), handle.stamp());
        if slot >= self.entries.len() {
            self.entries.resize_with(slot + 1, || None);
        }
        let value = make();
        let old = self.entries[slot].replace(Entry { stamp, value });
        self.len += usize::from(old.is_none());
        old.map(|old| (PoolHandle::new(slot, old.stamp), old.value))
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

    /// Each value with its handle, in slot order. O(highest slot).
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = (PoolHandle<T>, &mut V)> {
        let entries = self.entries.iter_mut().enumerate();
        entries.filter_map(|(slot, entry)| {
            let Entry { stamp, value } = entry.as_mut()?;
            Some((PoolHandle::new(slot, *stamp), value))
        })
    }

    /// Each value, in slot order. O(highest slot).
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &V> + Clone {
        self.iter().map(|(_, value)| value)
    }

    /// Each value, in slot order. O(highest slot).
    pub fn values_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut V> {
        self.iter_mut().map(|(_, value)| value)
    }

    /// Visits each entry in slot order, and drops those for which `keep` returns `false`.
    pub fn retain(&mut self, mut keep: impl FnMut(PoolHandle<T>, &mut V) -> bool) {
        self.remove_each(|handle, value| !keep(handle, value), |_, _| {});
    }

    /// Gives `take` each entry that `is_done`, in slot order.
    fn remove_each(
        &mut self,
        mut is_done: impl FnMut(PoolHandle<T>, &mut V) -> bool,
        mut take: impl FnMut(PoolHandle<T>, V),
    ) {
        for (slot, place) in self.entries.iter_mut().enumerate() {
            let handle = |stamp| PoolHandle::new(slot, stamp);
            if let Some(gone) = place.take_if(|it| is_done(handle(it.stamp), &mut it.value)) {
                // Before `take`, which may panic.
                self.len -= 1;
                take(handle(gone.stamp), gone.value);
            }
        }
    }

    /// Drops every entry, and keeps the allocation.
    pub fn clear(&mut self) {
        self.len = 0;
        self.entries.clear();
    }
}

/// # Panics
///
/// If the handle has no value.
impl<T, V> Index<PoolHandle<T>> for SideTable<T, V> {
    type Output = V;

    #[inline]
    #[track_caller]
    fn index(&self, handle: PoolHandle<T>) -> &V {
        match self.get(handle) {
            Some(value) => value,
            None => no_entry(handle),
        }
    }
}

impl<T, V> IndexMut<PoolHandle<T>> for SideTable<T, V> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, handle: PoolHandle<T>) -> &mut V {
        match self.get_mut(handle) {
            Some(value) => value,
            None => no_entry(handle),
        }
    }
}

#[cold]
#[track_caller]
fn no_entry<T>(handle: PoolHandle<T>) -> ! {
    panic!(
        "the side table has no value for {handle:?}; `sync` or insert first, or use `get` for a \
         handle that may have none"
    )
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
