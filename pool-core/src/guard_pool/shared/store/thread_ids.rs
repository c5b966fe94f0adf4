//! Small numbers that threads hold while they run. A thread's id picks its cache in every pool.

use super::sync::atomic::AtomicU32;
use super::sync::atomic::Ordering::{Acquire, Relaxed, Release};

const WORD: usize = u32::BITS as usize;
const MOST_WORDS: usize = 32;

pub(super) struct ThreadIds {
    /// One bit for each id that is taken.
    words: [AtomicU32; MOST_WORDS],
    words_in_use: usize,
}

impl ThreadIds {
    /// Two ids for each core, from 64 to 1,024.
    pub(super) fn new(cores: usize) -> Self {
        Self {
            words: core::array::from_fn(|_| AtomicU32::new(0)),
            words_in_use: cores.div_ceil(WORD / 2).clamp(2, MOST_WORDS),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.words_in_use * WORD
    }

    /// Takes the lowest free id, and with it a view of all that its last holder parked.
    pub(super) fn take(&self) -> Option<usize> {
        for (index, word) in self.words[..self.words_in_use].iter().enumerate() {
            let mut taken = word.load(Relaxed);
            while taken != u32::MAX {
                let bit = taken.trailing_ones();
                taken = word.fetch_or(1 << bit, Acquire);
                if taken & (1 << bit) == 0 {
                    return Some(index * WORD + bit as usize);
                }
            }
        }
        None
    }

    pub(super) fn give_back(&self, id: usize) {
        self.words[id / WORD].fetch_and(!(1 << (id % WORD)), Release);
    }
}

#[cfg(all(test, not(pool_loom)))]
mod tests {
    use super::ThreadIds;

    #[test]
    fn the_number_of_ids_follows_the_cores() {
        let ids = [1, 32, 33, 192, 9999].map(|cores| ThreadIds::new(cores).len());
        assert_eq!(ids, [64, 64, 96, 384, 1024]);
    }

    #[test]
    fn each_id_has_one_holder_and_the_lowest_goes_first() {
        let ids = ThreadIds::new(1);
        assert!(core::iter::from_fn(|| ids.take()).take(99).eq(0..64));

        ids.give_back(37);
        ids.give_back(5);
        assert_eq!([(); 3].map(|()| ids.take()), [Some(5), Some(37), None]);
    }
}
