//! Ending lives: now, in the frame loop, or at the next flush.

use core::mem;

use super::Pool;
use crate::{PoolHandle, Poolable};

/// # Releasing
///
/// A release runs [`on_despawn`](Poolable::on_despawn), resets the object and parks it. The pool
/// allocates nothing for any of these methods, though [`detach`](Self::detach) builds an object.
impl<T: Poolable> Pool<T> {
    /// Ends a life, in O(1). Returns `false`, and does nothing, for a stale or foreign handle.
    #[doc(alias = "remove")]
    #[inline(always)]
    pub fn release(&mut self, handle: PoolHandle<T>) -> bool {
        self.slots
            .end(handle, |object| self.blueprint.end_life(object))
    }

    /// Takes a live object out of the pool for good, as it is: no hook or reset runs on it. `None`
    /// for a stale or foreign handle. O(1).
    ///
    /// The pool first builds and parks a replacement. If that panics, the object stays live.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{Policy, Pool};
    ///
    /// let mut lines: Pool<String> = Pool::new("lines", Policy::new())?;
    /// let line = lines.spawn_with(|line| line.push_str("keep me"))?;
    /// assert_eq!(lines.detach(line).as_deref(), Some("keep me"));
    /// assert!(!lines.contains(line));
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    #[doc(alias = "remove")]
    #[must_use = "to end the life and reuse the object, call `release`"]
    pub fn detach(&mut self, handle: PoolHandle<T>) -> Option<T> {
        self.get(handle)?;
        let mut object = self.blueprint.build(|_| {});
        self.built += 1;
        self.slots.end(handle, |live| mem::swap(live, &mut object));
        Some(object)
    }

    /// Ends every life, in slot order. All handles go stale. O(live), plus a step for each 4,096 slots.
    #[doc(alias = "clear")]
    pub fn release_all(&mut self) {
        self.release_all_with(|_, _| {});
    }

    /// Like [`release_all`](Self::release_all), but `last_look` sees each object before its
    /// `on_despawn`: the place to switch off what a kept field owns in an engine. If it panics,
    /// some objects that it has seen stay live.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{Policy, Pool};
    ///
    /// let mut lines: Pool<String> = Pool::new("lines", Policy::new())?;
    /// lines.spawn_with(|line| line.push_str("farewell"))?;
    ///
    /// let mut log = String::new();
    /// lines.release_all_with(|_, line| log.push_str(line));
    /// assert_eq!((log.as_str(), lines.in_use()), ("farewell", 0));
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    pub fn release_all_with(&mut self, mut last_look: impl FnMut(PoolHandle<T>, &mut T)) {
        self.retain(|handle, object| {
            last_look(handle, object);
            false
        });
        // The next wave then fills the low slots first, which keeps it dense and lets `trim` work.
        self.slots.sort_free();
    }

    /// The frame loop: visits each live object once, in slot order, and releases those for which
    /// `keep` returns `false`. O(live), plus a step for each 4,096 slots.
    ///
    /// Releases happen in batches, so an object's `on_despawn` may run after later objects have
    /// been visited. All have happened when `retain` returns. If `keep` panics, the objects that
    /// it rejected in the current batch stay live.
    ///
    /// The next spawns get the slots that it freed. If one lies far above the number of live objects,
    /// as after a burst, they get the lowest free slots instead, which keeps the frames fast.
    #[doc(alias = "retain_mut")]
    #[inline]
    pub fn retain(&mut self, keep: impl FnMut(PoolHandle<T>, &mut T) -> bool) {
        self.slots
            .retain(keep, |object| self.blueprint.end_life(object));
    }

    /// Marks an object for release at the next [`flush`](Self::flush), in O(1). It stays live until
    /// then, and if it is released in another way first, the mark goes with it.
    ///
    /// This needs only `&self`, so it works inside [`iter`](Self::iter), and from many threads.
    /// [`iter_mut`](Self::iter_mut) holds the whole pool: use [`retain`](Self::retain) in its place.
    ///
    /// It returns `true` only for the first mark on a live object. Branch on that, and two collisions
    /// score once.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{Policy, Pool};
    ///
    /// let mut targets: Pool<String> = Pool::new("targets", Policy::new())?;
    /// let target = targets.spawn()?;
    ///
    /// let hits = [target, target];
    /// let score = hits.iter().filter(|&&hit| targets.release_later(hit)).count();
    /// assert_eq!(score, 1);
    ///
    /// assert!(targets.contains(target));
    /// assert_eq!(targets.flush(), 1);
    /// assert!(!targets.contains(target));
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    #[inline]
    pub fn release_later(&self, handle: PoolHandle<T>) -> bool {
        self.slots.mark_pending(handle)
    }

    /// Releases the objects marked by [`release_later`](Self::release_later), in slot order, and
    /// returns how many there were. O(marked), plus a step for each 4,096 slots.
    ///
    /// After a burst it sends spawns to the lowest free slots, as [`retain`](Self::retain) does. To find
    /// those, they take a step for each 64 live objects that they pass.
    pub fn flush(&mut self) -> usize {
        self.flush_with(|_, _| {})
    }

    /// Like [`flush`](Self::flush), but `last_look` sees each object before its `on_despawn`.
    ///
    /// If `last_look` panics, that object and the later ones stay live and marked.
    pub fn flush_with(&mut self, last_look: impl FnMut(PoolHandle<T>, &mut T)) -> usize {
        self.slots
            .end_pending(last_look, |object| self.blueprint.end_life(object))
    }
}

impl<T> Pool<T> {
    /// Whether the handle is live, and [`release_later`](Self::release_later) has marked it. O(1).
    #[inline]
    #[must_use]
    pub fn is_pending_release(&self, handle: PoolHandle<T>) -> bool {
        self.slots.is_pending(handle)
    }
}
