//! Random numbers drawn ahead of time: the same for every contender, and free while timing.

use std::ops::RangeInclusive;

/// Far more than a branch predictor can learn.
const LENGTH: usize = 1 << 17;

/// An endless, repeating run of seeded numbers.
pub struct Tape {
    numbers: Box<[u16; LENGTH]>,
    drawn: usize,
}

impl Tape {
    pub fn new(range: RangeInclusive<u16>) -> Self {
        let mut rng = fastrand::Rng::with_seed(1);
        let numbers: Vec<_> = (0..LENGTH).map(|_| rng.u16(range.clone())).collect();
        Self {
            numbers: numbers.try_into().expect("the length is right"),
            drawn: 0,
        }
    }

    /// The next `count` numbers, each after its position on the tape.
    #[inline]
    pub fn draw(&mut self, count: usize) -> impl Iterator<Item = (u32, u16)> {
        let start = self.drawn;
        self.drawn += count;
        let numbers = &*self.numbers;
        (start..start + count).map(move |i| (i as u32, numbers[i % LENGTH]))
    }
}
