//! Building and dropping parked objects.

use super::{Engine, Node, Store};
use crate::{Error, Poolable, life};

impl<T: Poolable, S: Store<T>> Engine<T, S> {
    pub(crate) fn prewarm(&self) -> Result<(), Error> {
        self.blueprint.ensure_template();
        self.blueprint.check(&self.name, None)?;
        self.build_up_to(self.limits.get_prewarm(), usize::MAX)
    }

    /// For a `static` or `thread_local`. A place that the allocator refuses stays vacant, for an
    /// acquire to fill or report. A refused pool stays empty, so each acquire is refused again.
    #[cfg(feature = "std")]
    pub(crate) fn prewarm_declared(&self) {
        if let Err(error @ Error::InvalidTemplate { .. }) = self.prewarm() {
            panic!("{error}");
        }
    }

    pub(crate) fn reserve(&self, count: usize) -> Result<(), Error> {
        let capacity = self.store.stats().in_use.saturating_add(count);
        // A burst of discards leaves far more vacancies than `max_idle` would keep objects for.
        let most_parked = count.max(self.max_idle());
        self.build_up_to(capacity.min(self.limits.get_max()), most_parked)
    }

    pub(crate) fn trim_to(&self, capacity: usize) -> usize {
        let floor = self.limits.trimmed(capacity);
        let mut dropped = 0;
        // Bounded, since other threads, or a `Drop` that uses the pool, may keep regrowing it.
        let places = self.store.lock().capacity();
        for _ in 0..places {
            let Some(node) = self.store.take_surplus(floor) else {
                break;
            };
            self.drop_with_place(node, floor);
            dropped += 1;
        }
        self.store.lock().shrink_list();
        dropped
    }

    /// Drops an object and then gives up its place, so that there are never more than `max`.
    pub(super) fn drop_with_place(&self, node: Node<T, S::Align>, floor: usize) {
        let charge = node.charge();
        let give_up_place = || self.store.lock().give_up_place(floor, charge);
        life::guarded(|| drop(node), give_up_place);
        give_up_place();
    }

    pub(super) fn max_idle(&self) -> usize {
        self.limits.get_max_idle().unwrap_or(usize::MAX)
    }

    fn give_up_place(&self) {
        self.store
            .lock()
            .give_up_place(self.limits.get_prewarm(), 0);
    }

    fn build_up_to(&self, capacity: usize, most_parked: usize) -> Result<(), Error> {
        // All the storage first, so that an impossible request fails before anything is built.
        let granted = self.would_fit(capacity) && self.store.lock().grow_list(capacity);
        if granted && self.fill(capacity, most_parked)? {
            Ok(())
        } else {
            Err(Error::out_of_memory(&self.name, capacity))
        }
    }

    pub(super) fn would_fit(&self, capacity: usize) -> bool {
        let missing = self.store.lock().missing(capacity);
        Node::<T, S::Align>::would_fit(missing)
    }

    /// Fills the vacant places, and new ones up to `capacity`, but stops once the central list has
    /// `most_parked` objects. False if the allocator refused.
    pub(super) fn fill(&self, capacity: usize, most_parked: usize) -> Result<bool, Error> {
        // Bounded, since other threads, or a factory that uses the pool, may keep making vacancies.
        let missing = self.store.lock().missing(capacity);
        for _ in 0..missing {
            let mut central = self.store.lock();
            if central.parked() >= most_parked || !central.claim(capacity) {
                break;
            }
            drop(central);
            if !self.build_in_claimed_place()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Builds and parks an object, or gives the place up. False if the allocator refused.
    pub(super) fn build_in_claimed_place(&self) -> Result<bool, Error> {
        let built = life::guarded(|| self.build(), || self.give_up_place());
        let Ok(Some(node)) = built else {
            self.give_up_place();
            return built.map(|_| false);
        };
        self.store.lock().park_new(node);
        Ok(true)
    }

    fn build(&self) -> Result<Option<Node<T, S::Align>>, Error> {
        let mut central = self.store.lock();
        let is_first = central.built() == 0;
        if !central.grow_list(0) {
            return Ok(None);
        }
        drop(central);

        self.blueprint.ensure_template();
        let Some(mut node) = Node::try_new(|| self.blueprint.make()) else {
            return Ok(None);
        };
        let checked = match is_first {
            true => self.blueprint.check(&self.name, Some(node.object())),
            false => Ok(()),
        };
        self.blueprint.reset(node.object_mut());
        self.threshold.follow(node.object_mut());
        checked.map(|()| Some(node))
    }
}
