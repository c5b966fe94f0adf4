//! Small numbers that threads hold while they run. A thread's seat picks its home in every pool.

use super::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use super::sync::atomic::{AtomicU32, AtomicUsize};

const ROW: usize = u32::BITS as usize;
const MOST_ROWS: usize = 32;

pub(super) struct Seats {
    /// One bit per seat that is taken.
    rows: [AtomicU32; MOST_ROWS],
    rows_in_use: usize,
    high_water: AtomicUsize,
}

impl Seats {
    /// Two seats for each core, from 64 to 1,024.
    pub(super) fn new(cores: usize) -> Self {
        Self {
            rows: core::array::from_fn(|_| AtomicU32::new(0)),
            rows_in_use: cores.div_ceil(ROW / 2).clamp(2, MOST_ROWS),
            high_water: AtomicUsize::new(0),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.rows_in_use * ROW
    }

    /// One past the highest seat ever taken. The homes from there up are empty.
    pub(super) fn high_water(&self) -> usize {
        self.high_water.load(Relaxed)
    }

    /// Takes the lowest free seat, and with it a view of all that its last holder parked.
    pub(super) fn take(&self) -> Option<usize> {
        let set_lowest_zero = |taken: u32| Some(taken | taken.checked_add(1)?);
        let mut rows = self.rows[..self.rows_in_use].iter().enumerate();
        let seat = rows.find_map(|(index, row)| {
            let taken = row.fetch_update(Acquire, Relaxed, set_lowest_zero).ok()?;
            Some(index * ROW + taken.trailing_ones() as usize)
        })?;
        self.high_water.fetch_max(seat + 1, Relaxed);
        Some(seat)
    }

    pub(super) fn leave(&self, seat: usize) {
        self.rows[seat / ROW].fetch_and(!(1 << (seat % ROW)), Release);
    }
}

#[cfg(all(test, not(pool_loom)))]
mod tests {
    use super::Seats;

    #[test]
    fn the_number_of_seats_follows_the_cores() {
        let seats = [1, 32, 33, 192, 9999].map(|cores| Seats::new(cores).len());
        assert_eq!(seats, [64, 64, 96, 384, 1024]);
    }

    #[test]
    fn each_seat_has_one_holder_and_the_lowest_goes_first() {
        let seats = Seats::new(1);
        assert!(core::iter::from_fn(|| seats.take()).take(99).eq(0..64));
        assert_eq!(seats.high_water(), 64);

        seats.leave(37);
        seats.leave(5);
        assert_eq!([(); 3].map(|()| seats.take()), [Some(5), Some(37), None]);
    }
}
