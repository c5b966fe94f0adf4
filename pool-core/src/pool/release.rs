//! Ending lives: now, in the frame loop, or at the next flush.

use super::Pool;
use super::bitset::{Bits, WORD, ones};
use super::ready::Cursor;
use crate::{PoolHandle, Poolable, life};

/// # Releasing
///
/// A release runs [`on_despawn`](Poolable::on_despawn), resets the object and parks it. The pool
/// allocates nothing for any of these methods.
impl<T: Poolable> Pool<T> {
    /// Ends a life, in O(1). Returns `false`, and does nothing, for a stale or foreign handle.
    #[inline(always)]
    pub fn release(&mut self, handle: PoolHandle<T>) -> bool {
        let Some(slot) = self.find(handle) else {
            return false;
        };
        self.end_life(slot);
        true
    }

    /// Ends every life, in slot order. All handles go stale. O(live), plus a step for each 64 slots.
    pub fn release_all(&mut self) {
        self.release_all_with(|_, _| {});
    }

    /// Like [`release_all`](Self::release_all), but `last_look` sees each object before its
    /// `on_despawn`: the place to switch off what a kept field owns in an engine.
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
        self.lives.parking.sort();
    }

    /// The frame loop: visits each live object once, in slot order, and releases those for which
    /// `keep` returns `false`. O(live), plus a step for each 4,096 slots.
    ///
    /// Releases happen in batches, so an object's `on_despawn` may run after later objects have
    /// been visited. All have happened when `retain` returns.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(PoolHandle<T>, &mut T) -> bool) {
        // The words line up lowest first, so a shrinking population leaves the high slots to `trim`.
        let mut cursor = Cursor::front();
        let mut from = 0;
        while let Some((base, live)) = self.lives.parking.next_live_word(from) {
            let (objects, tags) = (&mut self.objects[base..], &self.lives.tags[base..]);
            // Verdicts are gathered as bits, since a branch on each would be mispredicted often.
            let mut done = 0;
            if live == Bits::MAX {
                let slots = objects[..WORD].iter_mut().zip(&tags[..WORD]);
                for (offset, (object, tag)) in slots.enumerate() {
                    let handle = tag.handle(base + offset);
                    done |= Bits::from(!keep(handle, object)) << offset;
                }
            } else {
                for offset in ones(live) {
                    let handle = self.lives.handle(base + offset);
                    done |= Bits::from(!keep(handle, &mut objects[offset])) << offset;
                }
            }
            if done != 0 {
                let template = self.template.as_deref();
                self.lives.end_word(&mut cursor, (base, done), |offset| {
                    life::end(&mut objects[offset], template)
                });
            }
            from = base + WORD;
        }
    }

    /// Marks an object for release at the next [`flush`](Self::flush), in O(1). It stays live until
    /// then, and if it is released in another way first, the mark goes with it.
    ///
    /// This needs only `&self`, so it works during iteration and from many threads. It returns
    /// `true` only for the first mark on a live object, so two collisions score once.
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
        self.find(handle)
            .is_some_and(|slot| self.lives.marks.insert_shared(slot))
    }

    /// Releases the objects marked by [`release_later`](Self::release_later), in slot order, and
    /// returns how many there were. O(marked), plus a step for each 4,096 slots.
    pub fn flush(&mut self) -> usize {
        self.flush_with(|_, _| {})
    }

    /// Like [`flush`](Self::flush), but `last_look` sees each object before its `on_despawn`.
    ///
    /// If `last_look` panics, that object and the later ones stay live and marked.
    pub fn flush_with(&mut self, mut last_look: impl FnMut(PoolHandle<T>, &mut T)) -> usize {
        let (mut released, mut from) = (0, 0);
        while let Some(slot) = self.lives.marks.next(from) {
            last_look(self.lives.handle(slot), &mut self.objects[slot]);
            self.end_life(slot);
            released += 1;
            from = slot;
        }
        released
    }

    #[inline(always)]
    pub(super) fn end_life(&mut self, slot: usize) {
        life::guarded(
            || life::end(&mut self.objects[slot], self.template.as_deref()),
            || self.lives.end_broken(slot),
        );
        self.lives.end(slot);
    }
}
