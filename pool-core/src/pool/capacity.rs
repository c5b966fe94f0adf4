//! Building, visiting and dropping parked objects.

use core::mem;

use super::Pool;
use super::column::{self, Column};
use crate::{Error, Poolable, life};

/// # Managing parked objects
impl<T: Poolable> Pool<T> {
    /// Builds objects now until `count` are free, or until the pool holds `max`. Call it on a
    /// loading screen, so that a known burst builds nothing. O(objects built).
    ///
    /// # Errors
    ///
    /// If the allocator refuses the storage. No object is built then.
    pub fn reserve(&mut self, count: usize) -> Result<(), Error> {
        let capacity = self.in_use().saturating_add(count).min(self.max());
        if !self.make_room(capacity) {
            return Err(Error::out_of_memory(&self.name, capacity));
        }
        self.rebuild_broken();
        self.fill(capacity);
        Ok(())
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

    /// Like [`trim`](Self::trim), but hands the objects to `take`, highest slot first, so that what
    /// they own outside the pool can be torn down.
    ///
    /// An object that a panic left half reset is dropped, not handed over.
    pub fn trim_with(&mut self, mut take: impl FnMut(T)) -> usize {
        let before = self.capacity();
        let capacity = self.lives.parking.live_end().max(self.policy.get_prewarm());
        self.lives.parking.forget_use_from(capacity);
        while self.capacity() > capacity {
            if let Some(object) = self.pop() {
                take(object);
            }
        }
        self.fit(capacity);
        before - capacity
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
        self.rebuild_broken();
        for (slot, object) in self.objects.iter_mut().enumerate() {
            if !self.lives.tags[slot].is_live() {
                life::guarded(
                    || {
                        visit(object);
                        life::reset(object, self.template.as_deref());
                    },
                    || self.lives.parking.set_broken(slot),
                );
            }
        }
    }

    /// Grows a dry pool by its policy, if `max` and the allocator allow.
    pub(super) fn grow(&mut self) -> bool {
        let capacity = self.policy.grown(self.capacity());
        let can_grow = capacity > self.capacity() && self.make_room(capacity);
        if can_grow {
            // A factory that panics at once has grown nothing.
            self.fill(self.capacity() + 1);
            self.growths += 1;
            self.fill(capacity);
        }
        can_grow
    }

    /// Builds objects, for which there is room, until there are `capacity`.
    fn fill(&mut self, capacity: usize) {
        while self.capacity() < capacity {
            self.objects
                .push(self.source.build(self.template.as_deref()));
        }
    }

    /// Replaces the object in a broken slot. A slot is never empty, so the new one is built first.
    pub(super) fn rebuild(&mut self, slot: usize) {
        let new = self.source.build(self.template.as_deref());
        let old = mem::replace(&mut self.objects[slot], new);
        self.lives.parking.clear_broken(slot);
        // Last, because it may panic too.
        drop(old);
    }

    fn rebuild_broken(&mut self) {
        let mut from = 0;
        while let Some(slot) = self.lives.parking.next_broken(from) {
            self.rebuild(slot);
            from = slot;
        }
    }
}

impl<T> Pool<T> {
    /// Removes the last slot, which is unused, and returns its object unless that is broken.
    fn pop(&mut self) -> Option<T> {
        let object = self.objects.pop();
        let slot = self.capacity();
        let broken = self.lives.parking.is_broken(slot);
        self.lives.parking.clear_broken(slot);
        object.filter(|_| !broken)
    }

    /// Makes room for at least `slots`, or returns `false`. Room doubles where it can, so small steps
    /// stay O(1).
    fn make_room(&mut self, slots: usize) -> bool {
        if slots <= self.room {
            return true;
        }
        let doubled = self.room.saturating_mul(2).clamp(slots, self.max());
        let room = [doubled, slots]
            .into_iter()
            .find(|&room| self.allocate(room));
        // Also after a refusal, to give back the blocks that were granted, which may be huge.
        self.fit(room.unwrap_or(self.room));
        room.is_some()
    }

    /// The objects come last, so that their block never crowds out the smaller ones.
    fn allocate(&mut self, room: usize) -> bool {
        let mut granted = true;
        self.for_each_column(|column| granted = granted && column.allocate(room).is_ok());
        granted && column::allocate(&mut self.objects, room).is_ok()
    }

    fn fit(&mut self, room: usize) {
        self.room = room;
        self.for_each_column(|column| column.fit(room));
        column::shrink(&mut self.objects, room);
    }

    fn for_each_column(&mut self, mut visit: impl FnMut(&mut dyn Column)) {
        self.lives.for_each_column(&mut visit);
        #[cfg(feature = "rayon")]
        visit(&mut self.done);
    }
}
