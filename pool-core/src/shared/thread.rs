//! Ties a seat to the running thread, until the thread exits.

use core::cell::Cell;
use std::sync::LazyLock;

use super::seats::Seats;

/// Above every seat, so no pool has a home for it.
const STANDING: usize = usize::MAX;

std::thread_local! {
    // Without a destructor, so that reading it is one instruction and works at any time.
    static SEAT: Cell<usize> = const { Cell::new(STANDING) };
    static LEAVE_ON_EXIT: LeaveOnExit = const { LeaveOnExit };
}

struct LeaveOnExit;

impl Drop for LeaveOnExit {
    fn drop(&mut self) {
        let seat = SEAT.replace(STANDING);
        if seat != STANDING {
            seats().leave(seat);
        }
    }
}

pub(super) fn seats() -> &'static Seats {
    static SEATS: LazyLock<Seats> =
        LazyLock::new(|| Seats::new(std::thread::available_parallelism().map_or(1, usize::from)));
    &SEATS
}

/// This thread's seat, or a number above every seat.
#[inline]
pub(super) fn seat() -> usize {
    SEAT.get()
}

/// Gives this thread a seat, unless it has one, is exiting, or none is free.
pub(super) fn sit_down() {
    if seat() == STANDING && LEAVE_ON_EXIT.try_with(|_| ()).is_ok() {
        SEAT.set(seats().take().unwrap_or(STANDING));
    }
}

#[cfg(test)]
mod tests {
    use super::{STANDING, seat, seats, sit_down};

    #[test]
    fn a_thread_gives_its_seat_back_when_it_exits() {
        for _ in 0..=seats().len() {
            let sit = || {
                sit_down();
                seat()
            };
            assert_ne!(std::thread::spawn(sit).join().unwrap(), STANDING);
        }
    }
}
