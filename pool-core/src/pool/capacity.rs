//! Building, visiting and dropping parked objects.

use super::Pool;
use crate::error::or_panic;
use crate::{Error, Poolable};

/// # Managing parked objects
impl<T: Poolable> Pool<T> {
    /// Builds objects now until `count` are parked, or until the pool holds `max`. Call it on a
    /// loading screen, so that a known burst builds nothing. O(objects built).
    ///
    /// # Errors
    ///
    /// If the allocator refuses the storage, or the pool's first object would
    /// [lose a starting value](Error::InvalidTemplate). The pool does not grow then.
    pub fn reserve(&mut self, count: usize) -> Result<(), Error> {
        self.build_up_to(self.in_use().saturating_add(count).min(self.max()))
    }

    /// Drops the parked objects above the highest live slot, until the capacity is `prewarm`, and
    /// frees their memory. Returns how many it dropped. O(capacity).
    ///
    /// The objects that stay move to a smaller allocation, unless the allocator refuses one.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{Policy, Pool};
    ///
    /// let mut names: Pool<String> = Pool::new("names", Policy::new().prewarm(4))?;
    /// names.reserve(100)?;
    /// assert_eq!(names.trim(), 96);
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    pub fn trim(&mut self) -> usize {
        self.trim_with(drop)
    }

    /// Like [`trim`](Self::trim), but down to `capacity`, which may be below `prewarm`. A
    /// [`Fixed`](crate::Growth::Fixed) pool keeps all its objects.
    pub fn trim_to(&mut self, capacity: usize) -> usize {
        self.trim_down(self.policy.trimmed(capacity), drop)
    }

    /// Like [`trim`](Self::trim), but hands the objects to `take`, highest slot first, so that what
    /// they own outside the pool can be torn down.
    ///
    /// An object that a panic spoilt is dropped, not handed over.
    pub fn trim_with(&mut self, take: impl FnMut(T)) -> usize {
        self.trim_down(self.policy.get_prewarm(), take)
    }

    fn trim_down(&mut self, floor: usize, take: impl FnMut(T)) -> usize {
        let before = self.capacity();
        self.slots.trim(floor, take);
        self.replace_spoilt();
        before - self.capacity()
    }

    /// Visits, then resets, each parked object, in slot order. O(capacity).
    ///
    /// Use it to attach or tear down what kept fields own outside the pool, such as physics bodies
    /// or entities.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{Policy, Pool, Poolable};
    ///
    /// #[derive(Default, Poolable)]
    /// struct Crate {
    ///     #[keep]
    ///     body: Option<u32>,
    /// }
    ///
    /// let mut crates: Pool<Crate> = Pool::new("crates", Policy::new().prewarm(3))?;
    /// let mut new_bodies = 100..;
    /// crates.for_each_parked(|parked| parked.body = new_bodies.next());
    ///
    /// let first = crates.spawn()?;
    /// assert_eq!(crates[first].body, Some(100));
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    pub fn for_each_parked(&mut self, mut visit: impl FnMut(&mut T)) {
        self.replace_spoilt();
        self.slots.for_each_parked(|object| {
            self.blueprint.run_or_reset(object, &mut visit);
            self.blueprint.reset(object);
        });
    }

    /// Leaves at least `capacity` objects, none of them spoilt.
    pub(super) fn build_up_to(&mut self, capacity: usize) -> Result<(), Error> {
        let granted = self.slots.allocate(capacity, self.max());
        self.replace_spoilt();
        if !granted {
            return Err(Error::out_of_memory(&self.name, capacity));
        }
        self.fill(capacity)
    }

    /// Grows a dry pool by its policy, if `max` and the allocator allow.
    pub(super) fn grow(&mut self) -> bool {
        // First, since a full pool that recycles comes here for every spawn.
        if self.capacity() >= self.max() {
            return false;
        }
        let capacity = self.policy.grown(self.capacity());
        let can_grow = self.slots.allocate(capacity, self.max());
        if can_grow {
            // A factory that panics at once has grown nothing.
            or_panic(self.fill(self.capacity() + 1));
            self.growths += 1;
            or_panic(self.fill(capacity));
        }
        can_grow
    }

    /// Builds objects, in slots that are already allocated, until there are `capacity`.
    #[inline]
    fn fill(&mut self, capacity: usize) -> Result<(), Error> {
        if self.built == 0 && capacity > 0 {
            self.build_first()?;
        }
        while self.capacity() < capacity {
            self.slots.push(|| self.blueprint.build(|_| {}));
            self.built += 1;
        }
        Ok(())
    }

    /// Keeps the object only if it loses no starting value.
    #[cold]
    fn build_first(&mut self) -> Result<(), Error> {
        // Not a `Result<T, _>`, which would put one more copy of a large object on the stack.
        let mut checked = Ok(());
        let check = |object: &T| checked = self.blueprint.check(&self.name, Some(object));
        self.slots.push(|| self.blueprint.build(check));
        match checked {
            Ok(()) => self.built += 1,
            Err(_) => self.slots.trim(0, drop),
        }
        checked
    }

    #[inline]
    pub(super) fn replace_spoilt(&mut self) {
        let build = || self.blueprint.build(|_| {});
        self.slots.replace_spoilt(build, &mut self.built);
    }
}
