//! Reaching live objects, by handle or by iteration.

use core::ops::{Index, IndexMut};

use super::Pool;
use super::iter::{Handles, Iter, IterMut, OldestFirst, Values, ValuesMut};
use super::tag::Tag;
use super::walk::{Exclusive, Walk};
use crate::PoolHandle;

/// # Lookup
///
/// All are O(1). Indexing, `pool[handle]`, is the form that panics on a dead handle.
impl<T> Pool<T> {
    /// Whether the handle's life is in this pool and has not ended.
    #[inline]
    #[must_use]
    pub fn contains(&self, handle: PoolHandle<T>) -> bool {
        self.find(handle).is_some()
    }

    /// The handle's object, or `None` for a stale or foreign handle.
    #[inline]
    #[must_use]
    pub fn get(&self, handle: PoolHandle<T>) -> Option<&T> {
        self.objects.get(self.find(handle)?)
    }

    /// The handle's object, or `None` for a stale or foreign handle.
    #[inline]
    #[must_use]
    pub fn get_mut(&mut self, handle: PoolHandle<T>) -> Option<&mut T> {
        let slot = self.find(handle)?;
        self.objects.get_mut(slot)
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
        if !handles.iter().all(|&handle| self.contains(handle)) {
            return None;
        }
        self.objects
            .get_disjoint_mut(handles.map(PoolHandle::slot))
            .ok()
    }

    /// The slot of this handle's life, if it has not ended.
    #[inline]
    pub(super) fn find(&self, handle: PoolHandle<T>) -> Option<usize> {
        // One bounds check serves for the tag and the object.
        let (slot, tags) = (handle.slot(), &self.lives.tags[..]);
        (slot < tags.len().min(self.objects.len()) && tags[slot] == Tag::of(handle)).then_some(slot)
    }

    #[cold]
    #[track_caller]
    fn dead_handle(&self, handle: PoolHandle<T>) -> ! {
        panic!(
            "pool `{}` has no live object for {handle:?}: it was released, or belongs to another \
             pool; use `get` for a handle that may be dead",
            self.name
        )
    }
}

/// # Iteration
///
/// Only live objects are touched. The cost is O(live), plus one step for each 4,096 slots. Slot
/// order is not spawn order, but the same calls give the same order on every run, and on every
/// target that has 64-bit atomics.
impl<T> Pool<T> {
    /// Each live object with its handle, in slot order.
    #[inline]
    pub fn iter(&self) -> Iter<'_, T> {
        Iter(Walk::new(&self.lives, &self.objects))
    }

    /// Each live object with its handle, in slot order.
    #[inline]
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        IterMut(Walk::new(&self.lives, Exclusive::new(&mut self.objects)))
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
        Some(OldestFirst::new(self, self.lives.order.as_ref()?))
    }

    /// Calls `update` with the whole pool and each handle, in slot order, for updates that spawn,
    /// release or read siblings. It allocates nothing.
    ///
    /// It visits what was live at the start and still is; never a new spawn.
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
    ///     cells.spawn_many(2, |_, _, child| child.push_str("child"));
    /// });
    /// assert_eq!(cells.in_use(), 2);
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    pub fn for_each_handle(&mut self, mut update: impl FnMut(&mut Self, PoolHandle<T>)) {
        let horizon = self.lives.stamper.horizon();
        let mut from = 0;
        while let Some((base, live)) = self.lives.parking.next_live_word(from) {
            let slot = base + live.trailing_zeros() as usize;
            let handle = self.lives.handle(slot);
            if handle.stamp().get() <= horizon {
                update(self, handle);
            }
            from = slot + 1;
        }
    }
}

/// # Panics
///
/// On a stale or foreign handle, naming the pool.
impl<T> Index<PoolHandle<T>> for Pool<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, handle: PoolHandle<T>) -> &T {
        match self.find(handle) {
            Some(slot) => &self.objects[slot],
            None => self.dead_handle(handle),
        }
    }
}

impl<T> IndexMut<PoolHandle<T>> for Pool<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, handle: PoolHandle<T>) -> &mut T {
        match self.find(handle) {
            Some(slot) => &mut self.objects[slot],
            None => self.dead_handle(handle),
        }
    }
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
