//! `max_idle_bytes`: a bound on what a pool's large objects hold.
//!
//! An object is measured as each life ends. A large one is *charged* for what it holds above a new
//! object. Its node remembers the charge, and [`Central`](super::Central) has the sum. The charge stays
//! while the object is lent out again, or a busy pool, which parks nothing for long, would have no
//! bound. It is changed when a later life ends, and refunded when the object leaves its place.
//!
//! An object that is small, and was before, takes no lock and writes nothing shared.

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{Policy, Poolable};

/// How far above a new object a small one may be.
const SMALL: usize = 64 << 10;

/// The threshold of a pool with no budget, which measures nothing.
const NO_BUDGET: usize = usize::MAX;

/// The most that a small object holds. It follows the latest new object, since that is what a
/// factory whose sizes vary would put in the place of one that is dropped.
pub(super) struct Threshold(AtomicUsize);

impl Threshold {
    pub(super) fn new(policy: Policy) -> Self {
        let bytes = policy.get_max_idle_bytes().map_or(NO_BUDGET, |_| SMALL);
        Self(AtomicUsize::new(bytes))
    }

    /// Takes note of a new object, after its first reset.
    pub(super) fn follow<T: Poolable>(&self, new: &mut T) {
        let threshold = self.0.load(Relaxed);
        if threshold != NO_BUDGET {
            let latest = T::retained_bytes(new)
                .saturating_add(SMALL)
                .min(NO_BUDGET - 1);
            // Every release reads this cache line, so it is written only to change it.
            if latest != threshold {
                self.0.store(latest, Relaxed);
            }
        }
    }

    /// The bytes of an object that has been reset, if it is large.
    #[inline]
    pub(super) fn exceeded_by<T: Poolable>(&self, object: &mut T) -> Option<usize> {
        let threshold = self.0.load(Relaxed);
        if threshold == NO_BUDGET {
            return None;
        }
        Some(T::retained_bytes(object)).filter(|&bytes| bytes > threshold)
    }

    /// What an object of `bytes` holds above a new one.
    pub(super) fn charge_for(&self, bytes: usize) -> usize {
        bytes.saturating_sub(self.0.load(Relaxed) - SMALL)
    }
}
