//! Numbers that never repeat in this process. Each life gets one, which is all that tells a good
//! handle from a stale, foreign or made-up one.

use core::num::NonZeroU64;
use core::sync::atomic::Ordering::Relaxed;

#[cfg(not(target_has_atomic = "64"))]
use core::sync::atomic::AtomicU32 as Counter;
#[cfg(target_has_atomic = "64")]
use core::sync::atomic::AtomicU64 as Counter;

/// Stamps are drawn in blocks, so that pools on different threads rarely touch the shared counter.
/// A narrower counter has fewer blocks, so they are larger.
const BLOCK: u64 = if cfg!(target_has_atomic = "64") {
    1 << 16
} else {
    1 << 32
};

/// The first stamp of a block that nobody else has.
#[cold]
pub(crate) fn unique() -> NonZeroU64 {
    static NEXT_BLOCK: Counter = Counter::new(1);

    #[allow(clippy::useless_conversion, reason = "the counter may be narrower")]
    NEXT_BLOCK
        .fetch_update(Relaxed, Relaxed, |block| block.checked_add(1))
        .ok()
        .and_then(|block| NonZeroU64::new(u64::from(block).checked_mul(BLOCK)?))
        .expect("this process has used up its pool handles")
}

/// One pool's supply of stamps, each higher than the last.
pub(crate) struct Stamper {
    /// A multiple of `BLOCK` when the block is used up.
    next: u64,
}

impl Stamper {
    pub(crate) const fn new() -> Self {
        Self { next: 0 }
    }

    #[inline]
    pub(crate) fn draw(&mut self) -> NonZeroU64 {
        let stamp = match NonZeroU64::new(self.next) {
            Some(stamp) if stamp.get() % BLOCK != 0 => stamp,
            _ => unique(),
        };
        self.next = stamp.get().wrapping_add(1);
        stamp
    }

    /// Every stamp drawn so far is below this, and no later one is.
    pub(crate) const fn horizon(&self) -> u64 {
        self.next
    }
}
