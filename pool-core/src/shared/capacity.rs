//! Building and dropping parked objects.

use super::SharedPool;
use super::node::Node;
use crate::{Error, Poolable, life};

/// # Managing parked objects
impl<T: Poolable> SharedPool<T> {
    /// Builds objects now until `count` are free, or until the pool holds `max`. O(objects built).
    ///
    /// # Errors
    ///
    /// If the allocator refuses the storage. The objects built until then stay in the pool.
    pub fn reserve(&self, count: usize) -> Result<(), Error> {
        let capacity = self.in_use().saturating_add(count).min(self.max());
        self.build_up_to(capacity)
    }

    /// Drops parked objects, whichever thread parked them, until the capacity is `prewarm`. Returns
    /// how many it dropped. O(objects dropped).
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{Policy, SharedPool};
    ///
    /// let buffers: SharedPool<Vec<u8>> = SharedPool::new("buffers", Policy::new().prewarm(4))?;
    /// buffers.reserve(100)?;
    /// assert_eq!(buffers.trim(), 96);
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    pub fn trim(&self) -> usize {
        let give_up_place = || self.store.give_up_place(self.policy.get_prewarm());
        let mut dropped = 0;
        // Bounded, since other threads, or a `Drop` that uses the pool, may keep regrowing it.
        for _ in 0..self.capacity() {
            let Some(node) = self.store.take_surplus(self.policy.get_prewarm()) else {
                break;
            };
            // In this order, so that there are never more than `max` objects.
            life::guarded(|| drop(node), give_up_place);
            give_up_place();
            dropped += 1;
        }
        self.store.lock().free_spare_room();
        dropped
    }

    pub(super) fn prewarm(&self) -> Result<(), Error> {
        self.make_template();
        self.build_up_to(self.policy.get_prewarm())
    }

    fn build_up_to(&self, capacity: usize) -> Result<(), Error> {
        // All the room first, so that an impossible request fails before anything is built.
        let has_room = self.would_fit(capacity) && self.store.lock().make_room(capacity);
        if has_room && self.fill(capacity) {
            Ok(())
        } else {
            Err(Error::out_of_memory(&self.name, capacity))
        }
    }

    pub(super) fn would_fit(&self, capacity: usize) -> bool {
        let missing = self.store.lock().missing(capacity);
        Node::<T>::would_fit(missing)
    }

    /// Fills the vacant places, and new ones up to `capacity`. False if the allocator refused.
    pub(super) fn fill(&self, capacity: usize) -> bool {
        // Bounded, since other threads, or a factory that uses the pool, may keep making vacancies.
        let missing = self.store.lock().missing(capacity);
        for _ in 0..missing {
            if !self.store.lock().claim(capacity) {
                break;
            }
            if !self.build_in_claimed_place() {
                return false;
            }
        }
        true
    }

    /// Builds and parks an object, or gives the place up if the allocator refuses.
    pub(super) fn build_in_claimed_place(&self) -> bool {
        let give_up_place = || self.store.give_up_place(self.policy.get_prewarm());
        let build = || {
            self.make_template();
            self.source.build(self.template())
        };
        let has_room = self.store.lock().make_room_for_objects();
        let node = has_room.then(|| life::guarded(|| Node::try_new(build), give_up_place));
        match node.flatten() {
            Some(node) => self.store.lock().put_new(node),
            None => {
                give_up_place();
                return false;
            }
        }
        true
    }

    #[inline]
    pub(super) fn template(&self) -> Option<&T> {
        self.template.get().map(|template| &**template)
    }

    /// A static pool is in use before this has run, since its factory may use the pool.
    fn make_template(&self) {
        if self.template.get().is_none() {
            if let Some(template) = self.source.stand_in_template() {
                // Not `get_or_init`, which would run the factory under a lock.
                drop(self.template.set(template));
            }
        }
    }
}
