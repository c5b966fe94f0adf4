//! Beginning and ending lives.

use alloc::sync::Arc;

use super::SharedPool;
use super::guard::{OwnedPooled, Pooled};
use super::ledger::Ledger;
use super::node::Node;
use super::store::Search;
use super::sync::MutexGuard;
use crate::{Exhausted, Poolable, life};

/// # Acquiring
///
/// An acquire is O(1), amortised over growth, however many guards are held, and never waits for
/// one to be dropped. It fails with [`Exhausted`] when all `max` objects are taken; the first such
/// refusal logs a warning.
///
/// A thread that has no parked object of its own takes the pool's lock, and looks through each
/// other thread's before it builds or refuses.
impl<T: Poolable> SharedPool<T> {
    /// Begins a life, which lasts until the guard is dropped.
    #[inline]
    pub fn acquire(&self) -> Result<Pooled<'_, T>, Exhausted> {
        self.acquire_with(|_| {})
    }

    /// Begins a life, and lets `configure` set the object up before
    /// [`on_spawn`](Poolable::on_spawn) runs. A refused acquire does not call `configure`.
    #[inline]
    pub fn acquire_with(&self, configure: impl FnOnce(&mut T)) -> Result<Pooled<'_, T>, Exhausted> {
        Ok(Pooled::new(self, self.begin_life(configure)?))
    }

    /// Like [`acquire`](Self::acquire), but the guard keeps the pool alive and borrows nothing.
    ///
    /// That takes a clone of the `Arc`, whose count all threads share, so prefer `acquire` where
    /// the pool outlives the guard anyway.
    #[inline]
    pub fn acquire_owned(self: &Arc<Self>) -> Result<OwnedPooled<T>, Exhausted> {
        self.acquire_owned_with(|_| {})
    }

    /// [`acquire_with`](Self::acquire_with), for an owned guard.
    #[inline]
    pub fn acquire_owned_with(
        self: &Arc<Self>,
        configure: impl FnOnce(&mut T),
    ) -> Result<OwnedPooled<T>, Exhausted> {
        let node = self.begin_life(configure)?;
        Ok(OwnedPooled::new(Arc::clone(self), node))
    }

    #[inline]
    fn begin_life(&self, configure: impl FnOnce(&mut T)) -> Result<Node<T>, Exhausted> {
        let node = match self.store.take_at_home() {
            Some(node) => node,
            None => self.find_or_build()?,
        };
        Ok(self.run_on(node, |object| {
            configure(object);
            object.on_spawn();
        }))
    }

    #[inline]
    pub(super) fn end_life(&self, node: Node<T>) {
        let template = T::USES_TEMPLATE.then(|| self.template()).flatten();
        let node = self.run_on(node, |object| life::end(object, template));
        self.store.park(node);
    }

    /// If `user_code` panics, the object is dropped, and only then is its place offered again.
    #[inline]
    fn run_on(&self, node: Node<T>, user_code: impl FnOnce(&mut T)) -> Node<T> {
        life::guarded(
            move || {
                let mut node = node;
                user_code(node.object_mut());
                node
            },
            || self.store.vacate_place(),
        )
    }

    /// Builds in the open and then searches again, and does not keep an object for itself while it
    /// builds the rest: with two in its hands, it could cause a refusal below `max`.
    #[cold]
    #[inline(never)]
    fn find_or_build(&self) -> Result<Node<T>, Exhausted> {
        let mut out_of_memory = false;
        loop {
            let mut ledger = match self.store.search() {
                Search::Found(node) => return Ok(node),
                Search::Dry(ledger) => ledger,
            };
            let grows = ledger.vacant == 0;
            let target = self.policy.grown(ledger.capacity);
            if out_of_memory || !ledger.claim(target) {
                return Err(self.refuse(ledger));
            }
            drop(ledger);
            out_of_memory = !self.build_in_claimed_place();
            if grows && !out_of_memory {
                self.store.lock().growths += 1;
                out_of_memory = !(self.would_fit(target) && self.fill(target));
            }
        }
    }

    fn refuse(&self, mut ledger: MutexGuard<'_, Ledger<T>>) -> Exhausted {
        ledger.refused += 1;
        let (in_use, nth) = (ledger.objects(), ledger.refused);
        // The logger is user code.
        drop(ledger);
        Exhausted::report(&self.name, in_use, self.max(), nth)
    }
}
