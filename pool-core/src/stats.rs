//! A pool's counters.

use core::fmt;

/// A snapshot of a pool's counters.
///
/// # Example
///
/// ```
/// use pool_core::{Policy, Pool};
///
/// let mut names: Pool<String> = Pool::new("names", Policy::new().prewarm(4).max(8))?;
/// names.spawn()?;
/// assert_eq!(
///     names.stats().to_string(),
///     "1/8 in use, 3 free, capacity 4, peak 1, 0 refused, 0 recycled, 0 growths",
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stats {
    /// Live objects.
    pub in_use: usize,
    /// Slots or places with no live object: the lives that can begin without growth.
    pub free: usize,
    /// All slots or places: `in_use + free`.
    pub capacity: usize,
    /// The cap on `capacity`.
    pub max: usize,
    /// The highest `in_use` so far. In a `SharedPool` whose calls overlapped, it may be higher.
    pub peak: usize,
    /// Requests for an object that were refused.
    pub refused: u64,
    /// Lives that [`Overflow::RecycleOldest`](crate::Overflow::RecycleOldest) cut short.
    pub recycled: u64,
    /// Times the pool ran dry and grew. Prewarming and `reserve` do not count.
    pub growths: u64,
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            in_use,
            free,
            capacity,
            max,
            peak,
            refused,
            recycled,
            growths,
        } = self;
        write!(
            f,
            "{in_use}/{max} in use, {free} free, capacity {capacity}, peak {peak}, \
             {refused} refused, {recycled} recycled, {growths} growths"
        )
    }
}
