//! Beginning lives.

use super::Pool;
use super::parking::Parking;
use crate::args::forbid_required_fields;
use crate::{Exhausted, PoolHandle, Poolable, SpawnArgs, life};

/// # Spawning
///
/// A spawn is O(1), amortised over growth. It fails with [`Exhausted`] when the pool can neither
/// grow nor recycle; the first such refusal logs a warning. If the allocator refuses to let it
/// grow, a pool acts as it does at its cap.
impl<T: Poolable> Pool<T> {
    /// Begins a life, with an object as its reset left it.
    #[inline]
    pub fn spawn(&mut self) -> Result<PoolHandle<T>, Exhausted> {
        forbid_required_fields!(T, "spawn_from");
        self.spawn_one(|_| {})
    }

    /// Begins a life, and lets `configure` set the object up before
    /// [`on_spawn`](Poolable::on_spawn) runs. A refused spawn does not call `configure`.
    #[inline(always)]
    pub fn spawn_with(
        &mut self,
        configure: impl FnOnce(&mut T),
    ) -> Result<PoolHandle<T>, Exhausted> {
        forbid_required_fields!(T, "spawn_from");
        self.spawn_one(configure)
    }

    /// Begins a life with the values of the `#[reset(required)]` fields, which are set before
    /// [`on_spawn`](Poolable::on_spawn) runs. A refused spawn drops them.
    #[inline(always)]
    pub fn spawn_from<'a>(&mut self, args: T::Args<'a>) -> Result<PoolHandle<T>, Exhausted>
    where
        T: SpawnArgs + 'a,
    {
        self.spawn_one(|object| object.set_args(args))
    }

    #[inline(always)]
    fn spawn_one(&mut self, configure: impl FnOnce(&mut T)) -> Result<PoolHandle<T>, Exhausted> {
        self.begin_life(0, |_, object| configure(object))
            .ok_or_else(|| self.refuse())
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
        forbid_required_fields!(T, "spawn_from");
        for spawned in 0..count {
            let configure = |handle, object: &mut T| configure(spawned, handle, object);
            if self.begin_life(spawned, configure).is_none() {
                self.refuse();
                return spawned;
            }
        }
        count
    }

    /// Recycles none of the `protected` newest objects.
    #[inline(always)]
    fn begin_life(
        &mut self,
        protected: usize,
        configure: impl FnOnce(PoolHandle<T>, &mut T),
    ) -> Option<PoolHandle<T>> {
        let handle = match self.lives.begin(Parking::take) {
            Some(handle) => handle,
            None => self.begin_slowly(protected)?,
        };
        let object = &mut self.objects[handle.slot()];
        life::guarded(
            || {
                configure(handle, object);
                object.on_spawn();
            },
            || self.lives.end_broken(handle.slot()),
        );
        Some(handle)
    }

    /// Everything rare about a spawn: new stamps, a new peak, growth, recycling, or a rebuild.
    #[cold]
    #[inline(never)]
    fn begin_slowly(&mut self, protected: usize) -> Option<PoolHandle<T>> {
        self.lives.stamper.refill();
        if let Some(handle) = self.lives.begin(Parking::take) {
            return Some(handle);
        }
        let slot = self.lives.parking.next_in_line(self.in_use());
        if slot == self.capacity() && !self.grow() {
            self.recycle_oldest(protected)?;
        } else if self.lives.parking.is_broken(slot) {
            self.rebuild(slot);
        }
        self.lives
            .begin(|parking| parking.take().or_else(|| Some(parking.take_unused())))
    }

    fn recycle_oldest(&mut self, protected: usize) -> Option<()> {
        if !self.policy.recycles() || self.in_use() == protected {
            return None;
        }
        let (oldest, _) = self.lives.order.as_ref()?.ends();
        self.recycled += 1;
        self.end_life(oldest);
        Some(())
    }

    #[cold]
    fn refuse(&mut self) -> Exhausted {
        self.refused += 1;
        Exhausted::report(&self.name, self.in_use(), self.max(), self.refused)
    }
}
