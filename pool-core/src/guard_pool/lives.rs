//! Beginning and ending lives.

use super::{Engine, Node, Store};
use crate::error::or_panic;
use crate::{Exhausted, Poolable, life};

impl<T: Poolable, S: Store<T>> Engine<T, S> {
    #[inline]
    pub(crate) fn begin_life(
        &self,
        configure: impl FnOnce(&mut T),
    ) -> Result<Node<T, S::Align>, Exhausted> {
        let node = match self.store.take() {
            Some(node) => node,
            None => self.find_or_build()?,
        };
        Ok(self.run_on(node, |object| self.blueprint.begin_life(object, configure)))
    }

    #[inline]
    pub(crate) fn end_life(&self, node: Node<T, S::Align>) {
        if life::is_unwinding() {
            return self.discard_in_panic(node);
        }
        let node = self.run_on(node, |object| self.blueprint.end_life(object));
        if let Err(node) = self.store.park(node) {
            self.drop_excess(node);
        }
    }

    pub(crate) fn discard(&self, node: Node<T, S::Align>) {
        let node = self.run_on(node, |object| self.blueprint.end_life(object));
        life::guarded(|| drop(node), || self.vacate_place());
        self.vacate_place();
    }

    /// The panic may have left the object's kept fields half updated.
    #[cold]
    #[inline(never)]
    fn discard_in_panic(&self, node: Node<T, S::Align>) {
        life::while_unwinding(|| self.discard(node));
    }

    /// Keeps the place of an object that has left the pool, to be refilled when it is needed.
    pub(crate) fn vacate_place(&self) {
        self.store.lock().vacate_place();
    }

    /// If `user_code` panics, the object is dropped, and only then is its place offered again.
    #[inline]
    fn run_on(&self, node: Node<T, S::Align>, user_code: impl FnOnce(&mut T)) -> Node<T, S::Align> {
        life::guarded(
            move || {
                let mut node = node;
                user_code(node.object_mut());
                node
            },
            || self.vacate_place(),
        )
    }

    /// Drops an object that `max_idle` leaves no room for.
    #[cold]
    #[inline(never)]
    fn drop_excess(&self, node: Node<T, S::Align>) {
        self.drop_with_place(node, self.policy.get_prewarm());
        self.store.lock().shrink_list();
    }

    /// Parks each object that it builds, and takes one only at the end. If it kept one while it
    /// built the rest, it would have two in its hands, and could cause a refusal below `max`.
    #[cold]
    #[inline(never)]
    fn find_or_build(&self) -> Result<Node<T, S::Align>, Exhausted> {
        let mut out_of_memory = false;
        loop {
            let mut central = match self.store.search() {
                Ok(node) => return Ok(node),
                Err(central) => central,
            };
            if out_of_memory || central.is_at_max() {
                let (in_use, nth) = (central.objects(), central.count_refusal());
                // The logger is user code.
                drop(central);
                let exhausted = Exhausted::new(&self.name, in_use, self.policy.get_max());
                if nth == 1 {
                    exhausted.warn("", false);
                }
                return Err(exhausted);
            }
            // One object for this call, and at most `max_idle` to stay parked.
            let most_parked = self.max_idle().saturating_add(1);
            let (capacity, grows) = (central.capacity(), !central.has_vacancy());
            let ceiling = capacity.saturating_add(most_parked);
            let target = self.policy.grown(capacity).min(ceiling);
            let claimed = central.claim(target);
            debug_assert!(claimed, "a pool below `max` has a vacancy, or may grow");
            drop(central);

            out_of_memory = !or_panic(self.build_in_claimed_place());
            if grows && !out_of_memory {
                self.store.lock().count_growth();
                out_of_memory =
                    !(self.would_fit(target) && or_panic(self.fill(target, most_parked)));
            }
            if let Some(node) = self.store.lock().take() {
                return Ok(node);
            }
        }
    }
}
