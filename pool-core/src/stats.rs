//! A pool's counters.

use core::fmt;
use core::hash::{Hash, Hasher};

use crate::Policy;

/// A pool's counters at one moment. With the `serde` feature it is stored as a struct of its fields.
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
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stats {
    /// Live objects.
    pub in_use: usize,
    /// Slots or places with no live object: the lives that can begin without growth.
    pub free: usize,
    /// All slots or places: `in_use + free`.
    pub capacity: usize,
    /// The cap on `capacity`: [`Policy::MAX_LIMIT`] if there is none.
    pub max: usize,
    /// The highest `in_use` so far. In a `SharedPool` whose calls overlapped, it may be higher.
    pub peak: usize,
    /// Requests for an object that were refused.
    pub refused: u64,
    /// Lives that [`Overflow::RecycleOldest`](crate::Overflow::RecycleOldest) cut short.
    pub recycled: u64,
    /// Times the pool ran dry and grew. Prewarming and `reserve` do not count.
    pub growths: u64,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) uncapped: Uncapped,
}

/// Tells a `Sizer` that the pool is a guard pool with no `max`. It is not a counter, so it is not
/// shown, stored or compared.
#[derive(Clone, Copy, Default, Eq)]
pub(crate) struct Uncapped(pub(crate) bool);

impl PartialEq for Uncapped {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Uncapped {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl fmt::Debug for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stats")
            .field("in_use", &self.in_use)
            .field("free", &self.free)
            .field("capacity", &self.capacity)
            .field("max", &self.max)
            .field("peak", &self.peak)
            .field("refused", &self.refused)
            .field("recycled", &self.recycled)
            .field("growths", &self.growths)
            .finish()
    }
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
            uncapped: _,
        } = self;
        match *max {
            Policy::MAX_LIMIT => write!(f, "{in_use}")?,
            max => write!(f, "{in_use}/{max}")?,
        }
        write!(
            f,
            " in use, {free} free, capacity {capacity}, peak {peak}, \
             {refused} refused, {recycled} recycled, {growths} growths"
        )
    }
}
