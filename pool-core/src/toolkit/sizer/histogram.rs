//! A running median in fixed memory.

use alloc::boxed::Box;
use alloc::vec;

/// Values that agree in this many leading bits share a bucket.
const SIGNIFICANT_BITS: u32 = 8;

/// Counts values in buckets that widen as the values grow, each less than 1% wide.
#[derive(Clone)]
pub(super) struct Histogram {
    buckets: Box<[Bucket]>,
}

#[derive(Clone, Copy, Default)]
struct Bucket {
    count: u64,
    /// Stands for the whole bucket, so that a constant value is reported exactly.
    highest: usize,
}

impl Histogram {
    /// An empty histogram for values in `0..=largest`.
    pub(super) fn new(largest: usize) -> Self {
        Self {
            buckets: vec![Bucket::default(); bucket_of(largest) + 1].into(),
        }
    }

    pub(super) fn record(&mut self, value: usize) {
        let bucket = &mut self.buckets[bucket_of(value)];
        bucket.count += 1;
        bucket.highest = bucket.highest.max(value);
    }

    /// The middle value, or the lower of the middle two.
    pub(super) fn median(&self) -> Option<usize> {
        let total: u64 = self.buckets.iter().map(|bucket| bucket.count).sum();
        let mut seen = 0;
        let mut filled = self.buckets.iter().filter(|bucket| bucket.count > 0);
        let middle = filled.find(|bucket| {
            seen += bucket.count;
            seen >= total.div_ceil(2)
        })?;
        Some(middle.highest)
    }
}

/// A tiny float, whose exponent is the number of low bits dropped.
fn bucket_of(value: usize) -> usize {
    let dropped = (usize::BITS - value.leading_zeros()).saturating_sub(SIGNIFICANT_BITS);
    ((dropped as usize) << (SIGNIFICANT_BITS - 1)) + (value >> dropped)
}
