//! Beginning lives.

use super::Pool;
use super::sites::Site;
use crate::args::forbid_required_fields;
use crate::{Exhausted, PoolHandle, Poolable, SpawnArgs, life};

/// # Spawning
///
/// A spawn is O(1), amortised over growth and over [`retain`](Self::retain) or
/// [`flush`](Self::flush). It fails with [`Exhausted`] when the pool can neither grow nor recycle.
/// If the allocator refuses to let it grow, a pool acts as it does at its cap.
///
/// The first refusal logs a warning. In a debug build with no logger, a pool that was given no cap
/// writes it to standard error.
///
/// A spawn that builds the pool's first object panics if that would
/// [lose a starting value](crate::Error::InvalidTemplate).
impl<T: Poolable> Pool<T> {
    /// Begins a life, with an object as its reset left it.
    #[inline]
    #[cfg_attr(feature = "spawn-sites", track_caller)]
    pub fn spawn(&mut self) -> Result<PoolHandle<T>, Exhausted> {
        forbid_required_fields!(T, "spawn_from");
        self.spawn_one(Site::caller(), |_| {})
    }

    /// Begins a life, and lets `configure` set the object up before
    /// [`on_spawn`](Poolable::on_spawn) runs. A refused spawn does not call `configure`.
    #[doc(alias("insert", "push"))]
    #[inline(always)]
    #[cfg_attr(feature = "spawn-sites", track_caller)]
    pub fn spawn_with(
        &mut self,
        configure: impl FnOnce(&mut T),
    ) -> Result<PoolHandle<T>, Exhausted> {
        forbid_required_fields!(T, "spawn_from", "spawn_from_with");
        self.spawn_one(Site::caller(), configure)
    }

    /// Begins a life with the values of the `#[reset(required)]` fields, which are set before
    /// [`on_spawn`](Poolable::on_spawn) runs. A refused spawn drops them.
    #[inline(always)]
    #[cfg_attr(feature = "spawn-sites", track_caller)]
    pub fn spawn_from<'a>(&mut self, args: T::Args<'a>) -> Result<PoolHandle<T>, Exhausted>
    where
        T: SpawnArgs + 'a,
    {
        self.spawn_one(Site::caller(), |object| object.set_args(args))
    }

    /// Begins a life: sets the `#[reset(required)]` fields, lets `configure` set up the rest, and
    /// then runs [`on_spawn`](Poolable::on_spawn). A refused spawn does not call `configure`.
    #[inline(always)]
    #[cfg_attr(feature = "spawn-sites", track_caller)]
    pub fn spawn_from_with<'a>(
        &mut self,
        args: T::Args<'a>,
        configure: impl FnOnce(&mut T),
    ) -> Result<PoolHandle<T>, Exhausted>
    where
        T: SpawnArgs + 'a,
    {
        self.spawn_one(Site::caller(), |object| {
            object.set_args(args);
            configure(object);
        })
    }

    #[inline(always)]
    fn spawn_one(
        &mut self,
        site: Site,
        configure: impl FnOnce(&mut T),
    ) -> Result<PoolHandle<T>, Exhausted> {
        self.begin_life(site, 0, |_, object| configure(object))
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
    #[must_use = "a burst stops short when the pool is full; compare the result with the count"]
    #[cfg_attr(feature = "spawn-sites", track_caller)]
    pub fn spawn_many(
        &mut self,
        count: usize,
        mut configure: impl FnMut(usize, PoolHandle<T>, &mut T),
    ) -> usize {
        forbid_required_fields!(T, "spawn_from");
        for spawned in 0..count {
            let configure = |handle, object: &mut T| configure(spawned, handle, object);
            if self.begin_life(Site::caller(), spawned, configure).is_err() {
                return spawned;
            }
        }
        count
    }

    /// The life that a spawn would end now, so that its part in an engine can be switched off first.
    ///
    /// It is `None` unless the pool is [at its cap](Self::at_cap) and
    /// [recycles](crate::Overflow::RecycleOldest). Below the cap a spawn recycles only if the
    /// allocator refuses to let the pool grow, which cannot be known ahead.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{Overflow, Policy, Pool};
    ///
    /// let policy = Policy::new().max(1).overflow(Overflow::RecycleOldest);
    /// let mut toasts: Pool<String> = Pool::new("toasts", policy)?;
    /// assert_eq!(toasts.next_to_recycle(), None);
    /// let first = toasts.spawn()?;
    /// assert_eq!(toasts.next_to_recycle(), Some(first));
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    #[must_use]
    pub fn next_to_recycle(&self) -> Option<PoolHandle<T>> {
        self.slots
            .oldest()
            .filter(|_| self.policy.recycles() && self.at_cap())
    }

    /// Recycles none of the `protected` newest objects.
    #[inline(always)]
    #[expect(unsafe_code)]
    fn begin_life(
        &mut self,
        site: Site,
        protected: usize,
        configure: impl FnOnce(PoolHandle<T>, &mut T),
    ) -> Result<PoolHandle<T>, Exhausted> {
        if !self.slots.is_ready() {
            self.prepare_spawn(protected)?;
        }
        let set_up = |handle, object: &mut T| life::begin(object, |it| configure(handle, it));
        let reset = |object: &mut T| self.blueprint.reset_spoilt(object);
        // SAFETY: the slots were ready, or `prepare_spawn` ended by preparing them.
        Ok(unsafe { self.slots.begin(site, set_up, reset) })
    }

    /// An ordered pool's spawns all come here. `prepare_rare_spawn` is apart, so that they save no
    /// registers for it.
    #[cold]
    #[inline(never)]
    fn prepare_spawn(&mut self, protected: usize) -> Result<(), Exhausted> {
        match self.slots.try_prepare() {
            true => Ok(()),
            false => self.prepare_rare_spawn(protected),
        }
    }

    /// Spoilt objects, growth, recycling, refusal, staging and new stamps.
    #[inline(never)]
    fn prepare_rare_spawn(&mut self, protected: usize) -> Result<(), Exhausted> {
        self.replace_spoilt();
        if !(self.free() > 0 || self.grow() || self.recycle_oldest(protected)) {
            return Err(self.refuse());
        }
        self.slots.prepare();
        Ok(())
    }

    fn recycle_oldest(&mut self, protected: usize) -> bool {
        let may_recycle = self.policy.recycles() && self.in_use() > protected;
        let Some(oldest) = self.slots.oldest().filter(|_| may_recycle) else {
            return false;
        };
        self.recycled += 1;
        self.release(oldest)
    }

    #[cold]
    #[inline(never)]
    fn refuse(&mut self) -> Exhausted {
        self.refused += 1;
        let exhausted = Exhausted::new(&self.name, self.in_use(), self.max());
        if self.refused == 1 {
            self.warn_of(&exhausted);
        }
        exhausted
    }

    fn warn_of(&self, exhausted: &Exhausted) {
        let is_surprise = self.policy.has_default_cap();
        #[cfg(feature = "spawn-sites")]
        if let Some((site, count)) = self.busiest_site() {
            return exhausted.warn(
                format_args!("{count} were spawned at {site}; "),
                is_surprise,
            );
        }
        exhausted.warn("", is_surprise);
    }
}
