//! Another system's data for one pool's objects.

mod entries;
mod merge;

use core::fmt;
use core::marker::PhantomData;
use core::ops::{Index, IndexMut};

use self::entries::{Entries, Key, REACH};
use crate::{Policy, Pool, PoolHandle, stamp};

/// Another system's data for the objects of one [`Pool`], by handle.
///
/// It is an array with an entry for each slot, so finding, inserting and removing are O(1), and its
/// memory follows the highest slot. A handle finds only its own entry, never that of an earlier or
/// later life in the slot. A slot's second entry, and one far beyond the others and the array's
/// first megabyte, go in an ordered map, which allocates.
///
/// With the `serde` feature it is stored as a list of `(handle, value)` pairs.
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
    entries: Entries<V>,
    object: PhantomData<fn() -> T>,
}

#[inline]
const fn key<T>(handle: PoolHandle<T>) -> Key {
    entries::key(handle.slot(), handle.stamp())
}

#[inline]
const fn handle<T>((slot, life): Key) -> PoolHandle<T> {
    PoolHandle::new(slot, life.stamp())
}

impl<T, V> SideTable<T, V> {
    /// An empty table. Allocates nothing.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            entries: Entries::new(),
            object: PhantomData,
        }
    }

    /// An empty table that allocates nothing more for a pool of up to this many `slots`, while each
    /// has one entry at most.
    #[must_use]
    pub fn with_capacity(slots: usize) -> Self {
        let mut table = Self::new();
        table.entries.reserve(slots);
        table
    }

    /// Leaves exactly one entry for each live object in `pool`. O(the pool's capacity), and once
    /// the table has grown it allocates nothing.
    ///
    /// First `close` gets each entry whose life has ended, by a release, recycling or a restore.
    /// Then `open` makes a value for each life that has none. Both go in slot order, and both get the
    /// `context`, such as the engine. No value is just dropped, even if one of them panics.
    ///
    /// A pool with a [`stable_id`](Policy::stable_id) issues handles again after a restore, and the
    /// table cannot tell such a life from the first. So sync straight after a rollback, before any
    /// spawn. Before such a pool loads another save, check it with `prepare_restore`, then call
    /// `release_all` and sync.
    ///
    /// Release and sync before you drop the table, which closes nothing.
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
        self.entries.remove_each(
            |key, _| !pool.contains(handle(key)),
            |key, value| close(context, handle(key), value),
        );
        self.entries.truncate(pool.capacity());
        for (handle, object) in pool {
            if !self.contains(handle) {
                // First, so that nothing can fail once there is a value.
                self.entries.cover(handle.slot());
                let value = open(context, handle, object);
                self.entries.add(key(handle), value, REACH);
            }
        }
    }

    /// Gives the handle a value, and returns the one that this pushes out: the handle's own, or else
    /// that of the latest earlier life in its slot.
    ///
    /// A later life's entry stays, so a late result does no harm. After a restore the later life may be
    /// the dead one, which only [`insert_live`](Self::insert_live) can tell. The default handle is ignored.
    pub fn insert(&mut self, handle: PoolHandle<T>, value: V) -> Option<V> {
        if handle.slot() >= Policy::MAX_LIMIT {
            return None;
        }
        let old = self.entries.latest(key(handle));
        self.replace(old, handle, value).map(|(_, old)| old)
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
        if !pool.contains(handle) {
            return Err(value);
        }
        let own = self.contains(handle).then_some(key(handle));
        let old = own.or_else(|| {
            self.entries
                .latest(entries::key(handle.slot(), stamp::LATEST))
        });
        self.entries.cover(handle.slot());
        Ok(self.replace(old, handle, value))
    }

    fn replace(
        &mut self,
        old: Option<Key>,
        new: PoolHandle<T>,
        value: V,
    ) -> Option<(PoolHandle<T>, V)> {
        let old = old.and_then(|old| Some((handle(old), self.entries.remove(old)?)));
        self.entries.add(key(new), value, REACH);
        old
    }

    /// Gives a value to a handle that has none and may be damaged. It pushes nothing out.
    #[cfg(feature = "serde")]
    pub(crate) fn add_stored(&mut self, handle: PoolHandle<T>, value: V) {
        self.entries
            .add(key(handle), value, entries::REACH_OF_STORED);
    }

    /// The handle's value.
    #[inline]
    #[must_use]
    pub fn get(&self, handle: PoolHandle<T>) -> Option<&V> {
        self.entries.get(key(handle))
    }

    /// The handle's value.
    #[inline]
    #[must_use]
    pub fn get_mut(&mut self, handle: PoolHandle<T>) -> Option<&mut V> {
        self.entries.get_mut(key(handle))
    }

    /// Takes the handle's value out.
    pub fn remove(&mut self, handle: PoolHandle<T>) -> Option<V> {
        self.entries.remove(key(handle))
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
        self.entries.len()
    }

    /// Whether there is no entry.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each value with its handle, in slot order. O(highest slot).
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (PoolHandle<T>, &V)> + Clone {
        self.entries.iter().map(|(key, value)| (handle(key), value))
    }

    /// Each value with its handle, in slot order. O(highest slot).
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = (PoolHandle<T>, &mut V)> {
        self.entries
            .iter_mut()
            .map(|(key, value)| (handle(key), value))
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
        self.entries
            .remove_each(|key, value| !keep(handle(key), value), |_, _| {});
    }

    /// Drops every entry, and keeps the array's allocation.
    pub fn clear(&mut self) {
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
        self.entries.clone_from(&source.entries);
    }
}

impl<T, V: PartialEq> PartialEq for SideTable<T, V> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().eq(other.iter())
    }
}

impl<T, V: Eq> Eq for SideTable<T, V> {}

impl<T, V: fmt::Debug> fmt::Debug for SideTable<T, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
