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
    /// One short of a multiple of `BLOCK` when the block is used up.
    last: u64,
    /// How many numbers up to `last` were never drawn.
    skipped: u64,
    /// [`unique`], as linked where the pool was made. A hot-reloaded library has a count of its own.
    next_block: fn() -> NonZeroU64,
}

impl Stamper {
    pub(crate) const fn new() -> Self {
        Self {
            last: BLOCK - 1,
            skipped: BLOCK - 1,
            next_block: unique,
        }
    }

    /// The next stamp, or `None` until a [`refill`](Self::refill) if the block is used up.
    #[inline]
    pub(crate) fn peek(&self) -> Option<NonZeroU64> {
        let next = self.last.wrapping_add(1);
        NonZeroU64::new(next).filter(|_| next % BLOCK != 0)
    }

    /// Uses up the stamp that `peek` gave.
    #[inline]
    pub(crate) const fn draw(&mut self, stamp: NonZeroU64) {
        self.last = stamp.get();
    }

    #[inline]
    pub(crate) fn refill(&mut self) {
        if self.peek().is_none() {
            let start = (self.next_block)().get();
            self.skipped += start - self.last;
            self.last = start;
        }
    }

    /// How many stamps have been drawn.
    #[inline]
    pub(crate) const fn drawn(&self) -> u64 {
        self.last - self.skipped
    }

    /// Every stamp drawn so far is at most this, and no later one is.
    pub(crate) const fn horizon(&self) -> u64 {
        self.last
    }
}
