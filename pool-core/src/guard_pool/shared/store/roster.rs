//! Which caches a pool has used, and when they are closed. The pool's lock protects all of this.

use alloc::vec::Vec;

use super::SharedNode;
use super::cache::ThreadCache;

/// After a refusal, the caches stay closed until this many acquires have succeeded. Under overload
/// they would only be closed again, and each time would cost a look at all their slots.
pub(super) const RECOVERY: u32 = if cfg!(all(test, pool_loom)) { 1 } else { 64 };

/// An object, and the cache that it was taken from.
pub(super) type Stolen<'a, T> = (SharedNode<T>, &'a ThreadCache<T>);

pub(super) struct Roster {
    /// The caches that were ever opened. All others are empty. It has room for every id.
    ids: Vec<usize>,
    /// Where in `ids` the last look found an object, and so where the next begins.
    last_found: usize,
    /// The sum of the park counts when every cache was last proved empty. It is kept only while all
    /// are closed, since the counts could otherwise wrap round to the same sum.
    empty_at: Option<u32>,
    /// What is left of [`RECOVERY`].
    recovery: u32,
}

impl Roster {
    /// `None` if the allocator refuses.
    pub(super) fn new(threads: usize) -> Option<Self> {
        let mut ids = Vec::new();
        ids.try_reserve_exact(threads).ok()?;
        Some(Self {
            ids,
            last_found: 0,
            empty_at: None,
            recovery: 0,
        })
    }

    /// Returns the cache at `id`, open for `slots` objects, unless caches are to stay closed.
    pub(super) fn open<'a, T>(
        &mut self,
        caches: &'a [ThreadCache<T>],
        id: usize,
        slots: usize,
    ) -> Option<&'a ThreadCache<T>> {
        if self.recovery > 0 || slots == 0 {
            return None;
        }
        let cache = &caches[id];
        if !cache.is_open() {
            if !self.ids.contains(&id) {
                self.ids.push(id);
            }
            self.empty_at = None;
            cache.open(slots);
        }
        debug_assert!(self.empty_at.is_none() && self.ids.contains(&id));
        Some(cache)
    }

    pub(super) fn count_success(&mut self) {
        // A write that changes nothing would still pull the cache line from the other cores.
        if self.recovery > 0 {
            self.recovery -= 1;
        }
    }

    /// Looks once through the caches for an object.
    pub(super) fn look<'a, T>(&mut self, caches: &'a [ThreadCache<T>]) -> Option<Stolen<'a, T>> {
        let mut order = (self.last_found..self.ids.len()).chain(0..self.last_found);
        order.find_map(|position| {
            let cache = &caches[self.ids[position]];
            let node = cache.take()?;
            self.last_found = position;
            Some((node, cache))
        })
    }

    /// Calls `look` until it finds an object, or the park counts prove that there is none.
    pub(super) fn look_until_sure<'a, T>(
        &mut self,
        caches: &'a [ThreadCache<T>],
        at_max: bool,
        mut look: impl FnMut(&mut Self, &'a [ThreadCache<T>]) -> Option<Stolen<'a, T>>,
    ) -> Option<Stolen<'a, T>> {
        let mut parks = self.parks(caches);
        if self.empty_at != Some(parks) {
            loop {
                if let Some(stolen) = look(self, caches) {
                    return Some(stolen);
                }
                let parks_after = self.parks(caches);
                if parks_after == parks {
                    break;
                }
                parks = parks_after;
                self.close_all(caches);
            }
            if at_max {
                self.close_all(caches);
                self.empty_at = Some(parks);
            }
        }
        if at_max {
            self.recovery = RECOVERY;
        }
        None
    }

    /// The objects in all caches. Exact if no other thread is using the pool.
    pub(super) fn cached<T>(&self, caches: &[ThreadCache<T>]) -> usize {
        self.ids.iter().map(|&id| caches[id].len()).sum()
    }

    fn parks<T>(&self, caches: &[ThreadCache<T>]) -> u32 {
        let counts = self.ids.iter().map(|&id| caches[id].parks());
        counts.fold(0, u32::wrapping_add)
    }

    fn close_all<T>(&self, caches: &[ThreadCache<T>]) {
        self.ids.iter().for_each(|&id| caches[id].close());
    }
}
