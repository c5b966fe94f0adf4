//! Runs work on several threads that really do overlap.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

pub const MAX_THREADS: usize = 8;

thread_local! {
    static INDEX: Cell<usize> = const { Cell::new(0) };
}

/// Which of the threads started by [`together`] this is.
#[inline]
pub fn index() -> usize {
    INDEX.get()
}

/// Returns the time from the first start to the last finish, and the sum of the results.
pub fn together(threads: usize, work: impl Fn() -> u64 + Sync) -> (Duration, u64) {
    let arrived = AtomicUsize::new(0);
    let run = |index| {
        INDEX.set(index);
        // A barrier that sleeps would give the last thread to arrive a head start.
        arrived.fetch_add(1, SeqCst);
        while arrived.load(SeqCst) < threads {
            thread::yield_now();
        }
        (Instant::now(), work(), Instant::now())
    };
    thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|i| scope.spawn(move || run(i))).collect();
        // The caller takes part, so that a second thread finds an idle core to start on.
        let (mut start, mut sum, mut end) = run(0);
        for other in others {
            let (began, result, finished) = other.join().expect("no thread panics");
            start = start.min(began);
            end = end.max(finished);
            sum += result;
        }
        (end - start, sum)
    })
}
