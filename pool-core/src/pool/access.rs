//! Reaching live objects, by handle or by iteration.

use core::ops::{Index, IndexMut};

use super::Pool;
use super::iter::{Handles, Iter, IterMut, OldestFirst, Values, ValuesMut};
use crate::{PoolHandle, stamp};

/// # Lookup
///
/// All are O(1). Indexing, `pool[handle]`, is the form that panics on a dead handle.
impl<T> Pool<T> {
    /// Whether the handle's life is in this pool and has not ended.
    #[inline]
    #[must_use]
    pub fn contains(&self, handle: PoolHandle<T>) -> bool {
        self.get(handle).is_some()
    }

    /// The handle's object, or `None` for a stale or foreign handle.
    #[inline]
    #[must_use]
    pub fn get(&self, handle: PoolHandle<T>) -> Option<&T> {
        self.slots.get(handle)
    }

    /// The handle's object, or `None` for a stale or foreign handle.
    #[inline]
    #[must_use]
    pub fn get_mut(&mut self, handle: PoolHandle<T>) -> Option<&mut T> {
        self.slots.get_mut(handle)
    }

    /// The handle of the life in this [`slot`](PoolHandle::slot), if there is one.
    #[inline]
    #[must_use]
    pub fn handle_at(&self, slot: usize) -> Option<PoolHandle<T>> {
        self.slots.handle(slot)
    }

    /// The live handle whose [`to_u64`](PoolHandle::to_u64) is `number`, if there is one.
    #[inline]
    #[must_use]
    pub fn handle_from_u64(&self, number: u64) -> Option<PoolHandle<T>> {
        self.handle_at(PoolHandle::<T>::slot_in_u64(number))
            .filter(|handle| handle.to_u64() == number)
    }

    /// Several objects at once, or `None` if any handle is dead or two are the same. O(N²).
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{Policy, Pool};
    ///
    /// let mut names: Pool<String> = Pool::new("names", Policy::new())?;
    /// let (a, b) = (names.spawn_with(|name| name.push('a'))?, names.spawn()?);
    /// if let Some([from, to]) = names.get_disjoint_mut([a, b]) {
    ///     to.push_str(from);
    /// }
    /// assert_eq!(names[b], "a");
    /// assert!(names.get_disjoint_mut([a, a]).is_none());
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn get_disjoint_mut<const N: usize>(
        &mut self,
        handles: [PoolHandle<T>; N],
    ) -> Option<[&mut T; N]> {
        self.slots.get_disjoint_mut(handles)
    }
}

/// # Iteration
///
/// Only live objects are touched. The cost is O(live), plus one step for each 4,096 slots. Slot
/// order is not spawn order, even in an [`ordered`](crate::Policy::ordered) pool, but the same calls
/// give the same order on every run and target.
impl<T> Pool<T> {
    /// Each live object with its handle, in slot order.
    #[inline]
    pub fn iter(&self) -> Iter<'_, T> {
        Iter(self.slots.walk())
    }

    /// Each live object with its handle, in slot order.
    #[inline]
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        IterMut(self.slots.walk_mut())
    }

    /// Each live object, in slot order.
    #[inline]
    pub fn values(&self) -> Values<'_, T> {
        Values(self.iter().0)
    }

    /// Each live object, in slot order.
    #[inline]
    pub fn values_mut(&mut self) -> ValuesMut<'_, T> {
        ValuesMut(self.iter_mut().0)
    }

    /// The handle of each live object, in slot order.
    #[inline]
    pub fn handles(&self) -> Handles<'_, T> {
        Handles(self.iter().0)
    }

    /// Each live object with its handle, in spawn order, or `None` unless the pool is
    /// [`ordered`](crate::Policy::ordered). It follows links, so slot order is faster.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{Policy, Pool};
    ///
    /// let mut chat: Pool<String> = Pool::new("chat", Policy::new().ordered(true))?;
    /// let first = chat.spawn_with(|line| line.push_str("one"))?;
    /// chat.spawn_with(|line| line.push_str("two"))?;
    /// chat.release(first);
    /// chat.spawn_with(|line| line.push_str("three"))?;
    ///
    /// let lines = chat.oldest_first().expect("the pool is ordered");
    /// assert!(lines.map(|(_, line)| line).eq(["two", "three"]));
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    #[must_use]
    pub fn oldest_first(&self) -> Option<OldestFirst<'_, T>> {
        self.slots.oldest_first().map(OldestFirst)
    }

    /// Calls `update` with the whole pool and each handle, in slot order, for updates that spawn,
    /// release or read siblings. It allocates nothing.
    ///
    /// It visits what was live at the start and still is; never a new spawn.
    ///
    /// Under [`RecycleOldest`](crate::Overflow::RecycleOldest), a spawn in `update` can end the life
    /// that is being visited. After one, reach that object with `get`, since indexing may panic.
    ///
    /// If `update` restores a snapshot, the walk goes on from the next slot, and visits the lives that
    /// come back if they began before this call. But once a pool with a
    /// [`stable_id`](crate::Policy::stable_id) has gone back and spawned, the walk skips every life
    /// that began after that snapshot, whose handles are being issued again. It may skip those of
    /// another run's save too. If `update` replaces the whole pool, the walk ends.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{Policy, Pool};
    ///
    /// let mut cells: Pool<String> = Pool::new("cells", Policy::new())?;
    /// cells.spawn()?;
    /// cells.for_each_handle(|cells, parent| {
    ///     cells.release(parent);
    ///     assert_eq!(cells.spawn_many(2, |_, _, child| child.push_str("child")), 2);
    /// });
    /// assert_eq!(cells.in_use(), 2);
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    pub fn for_each_handle(&mut self, mut update: impl FnMut(&mut Self, PoolHandle<T>)) {
        struct EndWalk<'a, T>(&'a mut Pool<T>, u64);
        impl<T> Drop for EndWalk<'_, T> {
            fn drop(&mut self) {
                self.0.slots.stamper_mut().end_walk(self.1);
            }
        }

        let outer = self.slots.stamper_mut().begin_walk();
        let guard = EndWalk(self, outer);
        let pool = &mut *guard.0;
        let mut from = 0;
        while let Some(handle) = pool.slots.next_live(from) {
            if stamp::rank(handle.stamp().get()) < pool.slots.stamper().walk_limit() {
                update(pool, handle);
            }
            from = handle.slot() + 1;
        }
    }
}

/// # Panics
///
/// On a stale or foreign handle, naming the pool. Under
/// [`RecycleOldest`](crate::Overflow::RecycleOldest), any spawn can make a handle stale.
impl<T> Index<PoolHandle<T>> for Pool<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, handle: PoolHandle<T>) -> &T {
        match self.slots.get(handle) {
            Some(object) => object,
            None => dead_handle(&self.name, handle),
        }
    }
}

impl<T> IndexMut<PoolHandle<T>> for Pool<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, handle: PoolHandle<T>) -> &mut T {
        match self.slots.get_mut(handle) {
            Some(object) => object,
            None => dead_handle(&self.name, handle),
        }
    }
}

#[cold]
#[track_caller]
fn dead_handle<T>(pool: &str, handle: PoolHandle<T>) -> ! {
    panic!(
        "pool `{pool}` has no live object for {handle:?}: it was released, was recycled by a spawn \
         under `RecycleOldest`, or belongs to another pool; use `get` for a handle that may be dead"
    )
}

impl<'a, T> IntoIterator for &'a Pool<T> {
    type Item = (PoolHandle<T>, &'a T);
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Pool<T> {
    type Item = (PoolHandle<T>, &'a mut T);
    type IntoIter = IterMut<'a, T>;

    fn into_iter(self) -> IterMut<'a, T> {
        self.iter_mut()
    }
}
