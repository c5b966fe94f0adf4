//! Spawning by the clock, without bursts.

/// Turns elapsed time into spawns, and spreads a frame hitch's burst over the frames after it.
///
/// A plain timer pays a one-second hitch back all at once, which grows the pool just when the game
/// is slowest. This one pays at most `max_per_frame` a tick, and owes at most `ceil(per_second)`
/// whole spawns: it forgets the rest of a longer pause. Fractions of a spawn carry over.
///
/// Set `max_per_frame` above what a normal frame needs, or the debt is never paid off.
///
/// With the `serde` feature it can be saved, and goes on exactly where it was. It is stored as a struct
/// of `per_second_bits: u32`, `max_per_frame: u64`, `owed: u32` and `fraction_bits: (u32, u32)`. The bits
/// are those of an `f32` and an `f64`, high half first, and 2⁵³ − 1 stands for `usize::MAX`.
///
/// # Example
///
/// ```
/// use pool_core::SpawnRate;
///
/// let mut gun = SpawnRate::new(8.0, 3);
/// assert_eq!(gun.tick(0.125), 1);
/// assert_eq!(gun.tick(1.0), 3); // a hitch: 8 are due
/// assert_eq!([0.125; 4].map(|dt| gun.tick(dt)), [3, 3, 2, 1]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SpawnRate {
    pub(crate) per_second: f32,
    pub(crate) max_per_frame: usize,
    pub(crate) owed: u32,
    /// Progress towards the next spawn, in `0.0..1.0`. An `f32` would lose very small steps.
    pub(crate) fraction: f64,
}

impl SpawnRate {
    /// A rate that owes nothing yet. With a zero, negative or NaN `per_second` it never spawns.
    #[must_use]
    pub const fn new(per_second: f32, max_per_frame: usize) -> Self {
        Self {
            per_second,
            max_per_frame,
            owed: 0,
            fraction: 0.0,
        }
    }

    /// Lets `dt_seconds` pass, and returns how many objects to spawn now. O(1), and never panics.
    ///
    /// A zero, negative or NaN `dt_seconds` gives 0 and changes nothing, so a paused game spawns
    /// nothing. An infinite one is just a long hitch.
    #[must_use = "these spawns are no longer owed"]
    pub fn tick(&mut self, dt_seconds: f32) -> usize {
        if !(dt_seconds > 0.0 && self.per_second > 0.0) {
            return 0;
        }
        let (due, fraction) = split(self.fraction + f64::from(self.per_second * dt_seconds));
        let owed = due.saturating_add(self.owed as usize).min(self.max_owed());
        let paid = owed.min(self.max_per_frame);
        self.owed = u32::try_from(owed - paid).unwrap_or(u32::MAX);
        self.fraction = fraction;
        paid
    }

    fn max_owed(&self) -> usize {
        let (whole, fraction) = split(self.per_second.into());
        whole.saturating_add(usize::from(fraction > 0.0))
    }
}

/// The whole part of a positive number, saturating, and its fraction. `core` has no `floor`.
fn split(number: f64) -> (usize, f64) {
    match number as usize {
        usize::MAX => (usize::MAX, 0.0),
        whole => (whole, number - whole as f64),
    }
}
