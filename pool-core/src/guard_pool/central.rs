//! What a guard pool keeps under its lock: the counts of places and bytes, and a list of parked objects.

use alloc::vec::Vec;

use crate::{Policy, Stats};

/// ```text
/// parked: [ never handed out | used, the latest on top | room for all the other objects ]
///         0                  unused                    len
/// ```
pub(crate) struct Central<N> {
    /// Has room for every object, so that parking never allocates.
    parked: Vec<N>,
    unused: usize,
    max_idle: usize,
    max: usize,
    capacity: usize,
    /// Places whose objects were detached, discarded, lost to a panic, or are not built yet.
    vacant: usize,
    /// The most objects ever in circulation. An unused one joins them only when all the others are
    /// taken, so this is also the most ever in use.
    peak: usize,
    /// What is left of `max_idle_bytes` after every object's charge.
    budget: usize,
    refused: u64,
    growths: u64,
    built: u64,
}

/// The parked objects.
impl<N> Central<N> {
    /// How many more objects `max_idle` allows in the list.
    #[inline]
    pub(crate) fn room(&self) -> usize {
        self.max_idle.saturating_sub(self.parked.len())
    }

    /// Gives the node back if there is no [`room`](Self::room).
    #[inline]
    pub(crate) fn park(&mut self, node: N) -> Result<(), N> {
        let len = self.parked.len();
        debug_assert!(len < self.parked.capacity());
        // The list is never full, but testing for it lets the compiler leave out the code to grow.
        if len >= self.max_idle || len == self.parked.capacity() {
            return Err(node);
        }
        self.parked.push(node);
        Ok(())
    }

    /// Parks as many of `nodes` as there is room for, and takes no more than that from them.
    #[cfg(feature = "std")]
    pub(crate) fn park_batch(&mut self, nodes: impl Iterator<Item = N>) {
        let room = self.room();
        nodes.take(room).for_each(|node| self.parked.push(node));
    }

    pub(super) fn park_new(&mut self, node: N) {
        let top = self.parked.len();
        self.parked.push(node);
        self.parked.swap(self.unused, top);
        self.unused += 1;
        self.built += 1;
    }

    #[inline]
    pub(crate) fn take_used(&mut self) -> Option<N> {
        if self.parked.len() > self.unused {
            self.parked.pop()
        } else {
            None
        }
    }

    /// Takes an object to hand out: a used one if there is one.
    pub(crate) fn take(&mut self) -> Option<N> {
        self.take_used().or_else(|| {
            let node = self.take_to_drop()?;
            self.peak = self.peak.max(self.objects() - self.unused);
            Some(node)
        })
    }

    /// Takes an unused object if there is one.
    pub(crate) fn take_to_drop(&mut self) -> Option<N> {
        self.unused = self.unused.saturating_sub(1);
        (!self.parked.is_empty()).then(|| self.parked.swap_remove(self.unused))
    }

    #[cfg(feature = "std")]
    pub(crate) const fn has_unused(&self) -> bool {
        self.unused > 0
    }

    pub(super) fn parked(&self) -> usize {
        self.parked.len()
    }

    /// Makes sure that the list can hold `objects`, and all that exist. False if the allocator refuses.
    pub(super) fn grow_list(&mut self, objects: usize) -> bool {
        let more = objects.max(self.objects()) - self.parked.len();
        self.parked.try_reserve(more).is_ok()
    }

    /// Frees the list's spare memory once most of it is spare, so that the copy is paid for by the
    /// objects dropped. (`shrink_to` would abort if the allocator refused.)
    pub(super) fn shrink_list(&mut self) {
        let mut smaller = Vec::new();
        if self.parked.capacity() > self.capacity.saturating_mul(3)
            && smaller.try_reserve_exact(self.capacity).is_ok()
        {
            smaller.append(&mut self.parked);
            self.parked = smaller;
        }
    }
}

/// The places.
impl<N> Central<N> {
    pub(crate) fn new(policy: Policy) -> Self {
        let prewarm = policy.get_prewarm();
        Self {
            parked: Vec::new(),
            unused: 0,
            max_idle: policy.get_max_idle().unwrap_or(usize::MAX),
            max: policy.get_max(),
            capacity: prewarm,
            vacant: prewarm,
            peak: 0,
            budget: policy.get_max_idle_bytes().unwrap_or(0),
            refused: 0,
            growths: 0,
            built: 0,
        }
    }

    pub(super) const fn capacity(&self) -> usize {
        self.capacity
    }

    /// The objects that exist or are being built.
    pub(super) const fn objects(&self) -> usize {
        self.capacity - self.vacant
    }

    /// Whether no more objects may be built.
    pub(crate) const fn is_at_max(&self) -> bool {
        self.objects() == self.max
    }

    pub(super) const fn has_vacancy(&self) -> bool {
        self.vacant > 0
    }

    /// The objects that it takes to fill every place, with at least `capacity` places.
    pub(super) fn missing(&self, capacity: usize) -> usize {
        capacity.max(self.capacity) - self.objects()
    }

    /// Claims a place to build in: a vacant one, or else a new one while there are under `limit`.
    pub(super) fn claim(&mut self, limit: usize) -> bool {
        debug_assert!(limit <= self.max && self.parked.len() <= self.objects());
        if self.vacant > 0 {
            self.vacant -= 1;
        } else if self.capacity < limit {
            self.capacity += 1;
        } else {
            return false;
        }
        true
    }

    /// Keeps the place of an object that is gone, to be refilled when it is needed, and refunds
    /// its `charge`.
    pub(super) fn vacate_place(&mut self, charge: usize) {
        debug_assert!(self.parked.len() < self.objects());
        self.vacant += 1;
        self.budget += charge;
    }

    /// Gives up the place of an object that is gone. The last `floor` places stay, vacant.
    pub(super) fn give_up_place(&mut self, floor: usize, charge: usize) {
        self.vacate_place(charge);
        if self.capacity > floor {
            self.vacant -= 1;
            self.capacity -= 1;
        }
    }

    /// Gives up the vacant places above `floor`, and tells whether any places are left above it.
    pub(crate) fn give_up_vacancies(&mut self, floor: usize) -> bool {
        let vacancies = self.vacant.min(self.capacity.saturating_sub(floor));
        self.vacant -= vacancies;
        self.capacity -= vacancies;
        self.capacity > floor
    }
}

/// The counters.
impl<N> Central<N> {
    /// Changes an object's charge from `old` to `new`, or returns false if there is no room.
    pub(super) fn recharge(&mut self, old: usize, new: usize) -> bool {
        let left = (self.budget + old).checked_sub(new);
        self.budget = left.unwrap_or(self.budget);
        left.is_some()
    }

    /// Returns the number of refusals so far.
    pub(super) fn count_refusal(&mut self) -> u64 {
        self.refused += 1;
        self.refused
    }

    pub(super) fn count_growth(&mut self) {
        self.growths += 1;
    }

    pub(super) const fn built(&self) -> u64 {
        self.built
    }

    /// `cached` objects are parked outside the list.
    pub(crate) fn stats(&self, cached: usize) -> Stats {
        let in_use = self.objects().saturating_sub(self.parked.len() + cached);
        Stats {
            in_use,
            free: self.capacity - in_use,
            capacity: self.capacity,
            max: self.max,
            peak: self.peak.max(in_use),
            refused: self.refused,
            growths: self.growths,
            ..Stats::default()
        }
    }
}
