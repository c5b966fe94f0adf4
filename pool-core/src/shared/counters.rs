//! What a shared pool reports about itself.

use super::SharedPool;
use crate::{Policy, Stats};

/// # Counters
///
/// Those that change take the pool's lock and look at each thread's objects, so they are for
/// metrics, not for every acquire. They are exact while no other thread is using the pool.
impl<T> SharedPool<T> {
    /// The name that errors and the log use.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The policy that the pool was created with.
    pub const fn policy(&self) -> Policy {
        self.policy
    }

    /// The number of guards held.
    #[must_use]
    pub fn in_use(&self) -> usize {
        self.stats().in_use
    }

    /// The number of acquires that need no growth.
    #[must_use]
    pub fn free(&self) -> usize {
        self.stats().free
    }

    /// The number of objects, live and parked. One that was detached or lost to a panic counts as
    /// parked, since it is replaced on demand.
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.store.lock().capacity
    }

    /// The cap on [`capacity`](Self::capacity).
    #[must_use]
    pub const fn max(&self) -> usize {
        self.policy.get_max()
    }

    /// Whether `max` guards are held.
    #[must_use]
    pub fn at_cap(&self) -> bool {
        self.in_use() == self.max()
    }

    /// All the counters at once. With several threads, `peak` is an upper bound: it includes the
    /// objects that other threads had parked at the time.
    #[must_use]
    pub fn stats(&self) -> Stats {
        let ledger = self.store.lock();
        let in_use = self.store.in_use(&ledger);
        Stats {
            in_use,
            free: ledger.capacity - in_use,
            capacity: ledger.capacity,
            max: self.max(),
            peak: ledger.peak.max(in_use),
            refused: ledger.refused,
            recycled: 0,
            growths: ledger.growths,
        }
    }
}
