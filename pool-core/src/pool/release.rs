//! Ending lives: now, in the frame loop, or at the next flush.

use super::Pool;
use super::bitset::{WORD, ones};
use super::live::handle_or_dud;
use crate::{PoolHandle, Poolable, life};

/// # Releasing
///
/// A release runs [`on_despawn`](Poolable::on_despawn), resets the object and parks it. The pool
/// allocates nothing for any of these methods.
impl<T: Poolable> Pool<T> {
    /// Ends a life, in O(1). Returns `false`, and does nothing, for a stale or foreign handle.
    #[inline]
    pub fn release(&mut self, handle: PoolHandle<T>) -> bool {
        let Some(slot) = self.live.find(handle) else {
            return false;
        };
        self.end_life(slot);
        true
    }

    /// Ends every life, in slot order and O(live). All handles go stale.
    pub fn release_all(&mut self) {
        let already_ready = self.parked.ready.len();
        self.retain(|_, _| false);
        // The next wave then fills the low slots first, which keeps it dense and lets `trim` work.
        self.parked.ready[already_ready..].reverse();
    }

    /// The frame loop: visits each live object once, in slot order, and releases those for which
    /// `keep` returns `false`. O(live).
    ///
    /// Releases happen in batches, so an object's `on_despawn` may run after later objects have
    /// been visited. All have happened when `retain` returns.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(PoolHandle<T>, &mut T) -> bool) {
        let mut from = 0;
        while let Some((base, live)) = self.live.slots.next_word(from) {
            let (objects, stamps) = (&mut self.objects[base..], &self.live.stamps[base..]);
            // Verdicts are gathered as bits, since a branch on each would be mispredicted often.
            let mut done = 0;
            if live == usize::MAX {
                let slots = objects[..WORD].iter_mut().zip(&stamps[..WORD]);
                for (offset, (object, &stamp)) in slots.enumerate() {
                    let handle = handle_or_dud(base + offset, stamp);
                    done |= usize::from(!keep(handle, object)) << offset;
                }
            } else {
                for offset in ones(live) {
                    let handle = self.live.handle(base + offset);
                    done |= usize::from(!keep(handle, &mut objects[offset])) << offset;
                }
            }
            for offset in ones(done) {
                self.end_life(base + offset);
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
        self.live
            .find(handle)
            .is_some_and(|slot| self.live.mark(slot))
    }

    /// Releases the objects marked by [`release_later`](Self::release_later), in slot order, and
    /// returns how many there were. O(marked).
    pub fn flush(&mut self) -> usize {
        self.flush_with(|_, _| {})
    }

    /// Like [`flush`](Self::flush), but `last_look` sees each object before its `on_despawn`.
    ///
    /// If `last_look` panics, that object and the later ones stay live and marked.
    pub fn flush_with(&mut self, mut last_look: impl FnMut(PoolHandle<T>, &mut T)) -> usize {
        let (mut released, mut from) = (0, 0);
        while let Some(slot) = self.live.first_mark(from) {
            last_look(self.live.handle(slot), &mut self.objects[slot]);
            self.end_life(slot);
            released += 1;
            from = slot;
        }
        released
    }

    #[inline]
    pub(super) fn end_life(&mut self, slot: usize) {
        self.live.end(slot);
        life::guarded(
            || life::end(&mut self.objects[slot], self.template.as_ref()),
            || self.parked.put_broken(slot),
        );
        self.parked.put(slot);
    }
}
