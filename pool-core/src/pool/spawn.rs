//! Beginning lives.

use super::Pool;
use crate::{Exhausted, PoolHandle, Poolable, life};

/// # Spawning
///
/// A spawn is O(1), amortised over growth. It fails with [`Exhausted`] when the pool can neither
/// grow nor recycle; the first such refusal logs a warning.
impl<T: Poolable> Pool<T> {
    /// Begins a life, with an object as its reset left it.
    #[inline]
    pub fn spawn(&mut self) -> Result<PoolHandle<T>, Exhausted> {
        self.spawn_with(|_| {})
    }

    /// Begins a life, and lets `configure` set the object up before
    /// [`on_spawn`](Poolable::on_spawn) runs. A refused spawn does not call `configure`.
    #[inline]
    pub fn spawn_with(
        &mut self,
        configure: impl FnOnce(&mut T),
    ) -> Result<PoolHandle<T>, Exhausted> {
        let Some(slot) = self.take_slot(0) else {
            return Err(self.refuse());
        };
        Ok(self.begin_life(slot, |_, object| configure(object)))
    }

    /// Spawns a burst of up to `count` objects, and returns how many it got.
    ///
    /// `configure` gets each object with its number in the burst and its handle. The burst stops at
    /// the first refusal, and never recycles its own objects.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{Policy, Pool};
    ///
    /// let mut rows: Pool<Vec<usize>> = Pool::new("rows", Policy::new().max(3))?;
    /// assert_eq!(rows.spawn_many(5, |number, _, row| row.push(number)), 3);
    /// assert!(rows.values().eq(&[[0], [1], [2]]));
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    #[inline]
    pub fn spawn_many(
        &mut self,
        count: usize,
        mut configure: impl FnMut(usize, PoolHandle<T>, &mut T),
    ) -> usize {
        for spawned in 0..count {
            let Some(slot) = self.take_slot(spawned) else {
                self.refuse();
                return spawned;
            };
            self.begin_life(slot, |handle, object| configure(spawned, handle, object));
        }
        count
    }

    /// A slot for a new life, found without recycling any of the `protected` newest objects.
    #[inline]
    fn take_slot(&mut self, protected: usize) -> Option<usize> {
        self.parked.take().or_else(|| self.make_slot(protected))
    }

    /// Everything rare about a spawn: a new peak, growth, recycling, or a rebuild after a panic.
    #[cold]
    #[inline(never)]
    fn make_slot(&mut self, protected: usize) -> Option<usize> {
        let slot = self.parked.next_in_line();
        if slot == self.capacity() && !self.grow() {
            self.recycle_oldest(protected)?;
            return self.parked.take();
        }
        if self.parked.broken.contains(slot) {
            self.rebuild(slot);
        }
        self.parked
            .take()
            .or_else(|| Some(self.parked.take_unused()))
    }

    fn recycle_oldest(&mut self, protected: usize) -> Option<()> {
        if !self.policy.recycles() || self.in_use() == protected {
            return None;
        }
        let (oldest, _) = self.live.order.as_ref()?.ends();
        self.recycled += 1;
        self.end_life(oldest);
        Some(())
    }

    #[cold]
    fn refuse(&mut self) -> Exhausted {
        self.refused += 1;
        Exhausted::report(&self.name, self.in_use(), self.max(), self.refused)
    }

    #[inline]
    fn begin_life(
        &mut self,
        slot: usize,
        configure: impl FnOnce(PoolHandle<T>, &mut T),
    ) -> PoolHandle<T> {
        let handle = PoolHandle::new(slot, self.live.stamper.draw());
        let object = &mut self.objects[slot];
        life::guarded(
            || {
                configure(handle, object);
                object.on_spawn();
            },
            || self.parked.put_broken(slot),
        );
        self.live.begin(handle);
        handle
    }
}
