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
        let begin = |object: &mut T| {
            self.blueprint
                .run_or_reset(object, |it| life::begin(it, configure))
        };
        Ok(self.run_on(node, begin).0)
    }

    #[inline]
    pub(crate) fn end_life(&self, node: Node<T, S::Align>) {
        if life::is_unwinding() {
            return self.discard_in_panic(node);
        }
        match S::INLINES_RELEASE {
            true => self.release(node),
            false => self.release_out_of_line(node),
        }
    }

    #[inline(never)]
    fn release_out_of_line(&self, node: Node<T, S::Align>) {
        self.release(node);
    }

    /// Whatever is rare is a tail call, so that a simple object needs no stack frame here.
    #[inline(always)]
    fn release(&self, node: Node<T, S::Align>) {
        let (node, large) = self.run_on(node, |object| {
            self.blueprint.end_life(object);
            self.threshold.exceeded_by(object)
        });
        if large.is_some() || node.charge() > 0 {
            return self.charge_and_park(node, large.unwrap_or(0));
        }
        self.park(node);
    }

    #[inline]
    fn park(&self, node: Node<T, S::Align>) {
        self.store.park(node, |node| self.drop_excess(node));
    }

    /// For an object that was large, or is now and holds `bytes`.
    #[cold]
    #[inline(never)]
    fn charge_and_park(&self, mut node: Node<T, S::Align>, bytes: usize) {
        let charge = self.threshold.charge_for(bytes);
        if charge != node.charge() && !self.store.lock().recharge(node.charge(), charge) {
            return self.drop_excess(node);
        }
        node.set_charge(charge);
        self.park(node);
    }

    pub(crate) fn discard(&self, node: Node<T, S::Align>) {
        let (node, ()) = self.run_on(node, |object| self.blueprint.end_life(object));
        self.drop_and_vacate(node);
    }

    /// The panic may have left the object's kept fields half updated.
    #[cold]
    #[inline(never)]
    fn discard_in_panic(&self, node: Node<T, S::Align>) {
        life::while_unwinding(|| self.discard(node));
    }

    /// Keeps the place of an object that has left the pool, to be refilled when it is needed.
    pub(crate) fn vacate_place(&self, charge: usize) {
        self.store.lock().vacate_place(charge);
    }

    /// No pool is above this floor, so the place stays.
    fn drop_and_vacate(&self, node: Node<T, S::Align>) {
        self.drop_with_place(node, usize::MAX);
    }

    #[cold]
    #[inline(never)]
    fn drop_spoilt(&self, node: Node<T, S::Align>) {
        life::while_unwinding(|| self.drop_and_vacate(node));
    }

    /// If `user_code` panics, the object is dropped.
    #[inline(always)]
    fn run_on<R>(
        &self,
        node: Node<T, S::Align>,
        user_code: impl FnOnce(&mut T) -> R,
    ) -> (Node<T, S::Align>, R) {
        const HELD: &str = "only a panic takes the node";
        let mut held = Some(node);
        let result = life::guarded_on(
            &mut held,
            |held| user_code(held.as_mut().expect(HELD).object_mut()),
            |held| self.drop_spoilt(held.take().expect(HELD)),
        );
        (held.expect(HELD), result)
    }

    /// Drops an object that `max_idle` or `max_idle_bytes` leaves no room for.
    #[cold]
    #[inline(never)]
    fn drop_excess(&self, node: Node<T, S::Align>) {
        self.drop_with_place(node, self.limits.get_prewarm());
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
                let exhausted = Exhausted::new(&self.name, in_use, self.limits.get_max());
                if nth == 1 {
                    exhausted.warn("", false);
                }
                return Err(exhausted);
            }
            // One object for this call, and at most `max_idle` to stay parked.
            let most_parked = self.max_idle().saturating_add(1);
            let (capacity, grows) = (central.capacity(), !central.has_vacancy());
            let ceiling = capacity.saturating_add(most_parked);
            let target = self.limits.grown(capacity).min(ceiling);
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
