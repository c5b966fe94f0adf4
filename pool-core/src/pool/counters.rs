//! What a pool reports about itself.

use super::Pool;
use crate::{Policy, Stats};

/// # Counters
///
/// All are O(1).
impl<T> Pool<T> {
    /// The name that errors and the log use.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The policy that the pool was created with.
    pub const fn policy(&self) -> Policy {
        self.policy
    }

    /// The number of live objects.
    #[must_use]
    pub fn in_use(&self) -> usize {
        self.slots.in_use()
    }

    /// The number of live objects, as [`in_use`](Self::in_use).
    #[must_use]
    pub fn len(&self) -> usize {
        self.in_use()
    }

    /// Whether no object is live.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.in_use() == 0
    }

    /// The number of free slots: the spawns that need no growth.
    #[must_use]
    pub fn free(&self) -> usize {
        self.capacity() - self.in_use()
    }

    /// The number of objects, live and parked.
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.slots.capacity()
    }

    /// The cap on [`capacity`](Self::capacity).
    #[must_use]
    pub const fn max(&self) -> usize {
        self.policy.get_max()
    }

    /// Whether `max` objects are live, so that the next spawn refuses or recycles.
    #[must_use]
    pub fn at_cap(&self) -> bool {
        self.in_use() == self.max()
    }

    /// The number of objects ever built, not counting the template. If it keeps rising, the pool is
    /// being trimmed and regrown, or is replacing detached and spoilt objects.
    #[must_use]
    pub const fn built(&self) -> u64 {
        self.built
    }

    /// The other counters, all at once.
    #[must_use]
    pub fn stats(&self) -> Stats {
        Stats {
            in_use: self.in_use(),
            free: self.free(),
            capacity: self.capacity(),
            max: self.max(),
            peak: self.slots.peak(),
            refused: self.refused,
            recycled: self.recycled,
            growths: self.growths,
            ..Stats::default()
        }
    }
}
