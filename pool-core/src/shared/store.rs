//! Where parked objects are: take, park, steal and refuse. No user code runs here.

use alloc::vec::Vec;
use core::iter;
use std::sync::PoisonError;

use super::home::{BATCH, Home};
use super::ledger::Ledger;
use super::node::{Node, Padded};
use super::sync::{Mutex, MutexGuard};
use super::thread;

/// A home for each thread's seat, and a ledger for everything else.
pub(super) struct Store<T> {
    homes: Vec<Home<T>>,
    /// On cache lines of its own, so that locking does not slow the threads that read `homes`.
    ledger: Padded<Mutex<Ledger<T>>>,
}

/// The outcome of [`Store::search`].
pub(super) enum Search<'a, T> {
    Found(Node<T>),
    /// Every object is held by a guard or a running call. The lock is still held.
    Dry(MutexGuard<'a, Ledger<T>>),
}

impl<T> Store<T> {
    /// A store of `places` vacant places, or `None` if the allocator refuses.
    pub(super) fn new(places: usize) -> Option<Self> {
        let seats = thread::seats().len();
        let mut homes = Vec::new();
        homes.try_reserve_exact(seats).ok()?;
        homes.resize_with(seats, Home::new);
        let ledger = Padded(Mutex::new(Ledger::new(places)));
        Some(Self { homes, ledger })
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Ledger<T>> {
        self.ledger.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    fn own_home(&self) -> Option<&Home<T>> {
        self.homes.get(thread::seat())
    }

    /// The homes that may hold something.
    fn homes(&self) -> &[Home<T>] {
        &self.homes[..thread::seats().high_water()]
    }

    /// The hot path of an acquire: one atomic exchange, on a cache line that is this thread's.
    #[inline]
    pub(super) fn take_at_home(&self) -> Option<Node<T>> {
        self.own_home()?.take()
    }

    /// The hot path of a release: plain stores, on the same cache line.
    #[inline]
    pub(super) fn park(&self, node: Node<T>) {
        let parked = match self.own_home() {
            Some(home) => home.park(node),
            None => Err(node),
        };
        if let Err(node) = parked {
            self.park_in_ledger(node);
        }
    }

    /// Moves a batch out of the full home as well, so that the next releases need no lock.
    #[cold]
    fn park_in_ledger(&self, node: Node<T>) {
        thread::sit_down();
        let mut ledger = self.lock();
        let batch = iter::from_fn(|| self.take_at_home()).take(BATCH);
        batch.chain([node]).for_each(|node| ledger.put_used(node));
    }

    /// Finds a parked object anywhere, or proves that there is none.
    ///
    /// One look through the homes proves nothing: a thread may park behind the look while another
    /// takes ahead of it, so that an object is spare all the while and never seen. But a look that
    /// sees such a take also sees the park's count afterwards. So if the counts are the same before
    /// and after, each object was held, or in a running call, all at one moment.
    pub(super) fn search(&self) -> Search<'_, T> {
        thread::sit_down();
        let mut ledger = self.lock();
        if let Some(node) = ledger.take() {
            self.stock_own_home(&mut ledger, Ledger::take_used);
            return Search::Found(node);
        }
        loop {
            let parks = self.parks();
            if let Some((node, victim)) = self.steal() {
                self.stock_own_home(&mut ledger, |_| victim.take());
                return Search::Found(node);
            }
            if self.parks() == parks {
                return Search::Dry(ledger);
            }
        }
    }

    fn parks(&self) -> usize {
        let counts = self.homes().iter().map(Home::parks);
        counts.fold(0, usize::wrapping_add)
    }

    fn steal(&self) -> Option<(Node<T>, &Home<T>)> {
        let mut homes = self.homes().iter();
        homes.find_map(|home| Some((home.take()?, home)))
    }

    /// Brings a batch home, so that the next acquires need no lock. The lock hides the move from
    /// other searches.
    fn stock_own_home(
        &self,
        ledger: &mut Ledger<T>,
        mut next: impl FnMut(&mut Ledger<T>) -> Option<Node<T>>,
    ) {
        let Some(home) = self.own_home() else { return };
        for _ in 0..BATCH {
            let Some(node) = next(ledger) else { return };
            if let Err(node) = home.park(node.fetched()) {
                return ledger.put_used(node);
            }
        }
    }

    /// Takes a parked object to drop it, unless the pool is down to `floor` places.
    pub(super) fn take_surplus(&self, floor: usize) -> Option<Node<T>> {
        let mut ledger = self.lock();
        let vacancies = ledger.vacant.min(ledger.capacity - floor);
        ledger.vacant -= vacancies;
        ledger.capacity -= vacancies;
        if ledger.capacity == floor {
            return None;
        }
        ledger.take_coldest().or_else(|| Some(self.steal()?.0))
    }

    /// Gives up the place of an object that is gone. It stays, vacant, if there are only `floor`.
    pub(super) fn give_up_place(&self, floor: usize) {
        let mut ledger = self.lock();
        if ledger.capacity > floor {
            ledger.capacity -= 1;
        } else {
            ledger.vacant += 1;
        }
    }

    /// Keeps the place of an object that is gone, to be refilled when it is needed.
    pub(super) fn vacate_place(&self) {
        self.lock().vacant += 1;
    }

    /// Exact if no other thread is using the pool.
    pub(super) fn in_use(&self, ledger: &Ledger<T>) -> usize {
        let at_home: usize = self.homes().iter().map(Home::len).sum();
        ledger.objects().saturating_sub(ledger.spare() + at_home)
    }
}

/// The lock-free path changes no result, so only these tests notice if it is lost.
#[cfg(all(test, not(pool_loom)))]
mod tests {
    use alloc::vec::Vec;
    use core::iter;

    use super::{BATCH, Node, Search, Store, thread};

    fn store_with_parked(count: usize) -> Store<usize> {
        let store = Store::new(count).unwrap();
        thread::sit_down();
        (0..count).for_each(|number| store.park(Node::try_new(|| number).unwrap()));
        store
    }

    fn empty_home(store: &Store<usize>) -> Vec<usize> {
        Vec::from_iter(iter::from_fn(|| store.take_at_home()).map(Node::into_object))
    }

    #[test]
    fn a_thread_parks_and_takes_31_objects_at_home() {
        assert_eq!(empty_home(&store_with_parked(31)), Vec::from_iter(0..31));
    }

    #[test]
    fn objects_leave_a_full_home_and_return_to_an_empty_one_in_batches() {
        let store = store_with_parked(32);
        assert_eq!(empty_home(&store).len(), 31 - BATCH);
        assert!(matches!(store.search(), Search::Found(_)));
        assert_eq!(empty_home(&store).len(), BATCH);
    }
}
