//! What each source of buffers is asked to do. A cycle is: acquire, write 32 bytes, release.

use std::array;
use std::hint::{black_box, spin_loop};
use std::ops::DerefMut;

use crossbeam_channel::{Receiver, Sender};
use crossbeam_utils::CachePadded;

use super::local::LocalSource;
use super::sources::Source;
use super::threads::{self, together};
use crate::harness::{Round, size};

/// Cycles in a round, over all threads: milliseconds even for the fastest contender.
const CYCLES: usize = size(1 << 19);

pub trait Job: Copy + 'static {
    /// The most guards that exist at once.
    fn demand(self) -> usize;

    fn round(self, source: &impl Source) -> Round;

    fn prepare<S: Source>(self) -> impl FnMut() -> Round + 'static {
        // Room to spare, but not so much that a pool which is a queue walks out of the cache.
        let source = Box::new(CachePadded::new(S::with_capacity(2 * self.demand())));
        move || self.round(&**source)
    }
}

/// Each thread acquires `HELD` buffers, then releases them.
#[derive(Clone, Copy)]
pub struct Hold<const HELD: usize> {
    pub threads: usize,
}

impl<const HELD: usize> Job for Hold<HELD> {
    fn demand(self) -> usize {
        self.threads * HELD
    }

    fn round(self, source: &impl Source) -> Round {
        let each = CYCLES / self.threads;
        let (elapsed, bytes) = together(self.threads, || hold::<HELD>(source, each));
        Round::new(elapsed, each, bytes)
    }
}

/// [`Hold`] on the calling thread, for a source that cannot leave it.
pub fn hold_here<const HELD: usize, S: LocalSource>() -> impl FnMut() -> Round + 'static {
    let source = Box::new(CachePadded::new(S::create(2 * HELD)));
    move || Round::time(CYCLES, || hold::<HELD>(&**source, CYCLES))
}

#[inline(never)]
fn hold<const HELD: usize>(source: &impl LocalSource, cycles: usize) -> u64 {
    let mut bytes = 0;
    for _ in 0..cycles / HELD {
        bytes += match HELD {
            // `from_fn` would put a call around each acquire, which is a fifth of the whole cycle.
            1 => length(&[written(source.take())]),
            _ => length(&array::from_fn::<_, HELD, _>(|_| written(source.take()))),
        };
    }
    bytes
}

/// One thread acquires and another releases.
#[derive(Clone, Copy)]
pub struct Handoff;

/// Guards cross in batches, so that the pool is timed rather than the queue.
const BATCH: usize = 16;
const BATCHES: usize = size(1 << 13);
const QUEUED_BATCHES: usize = 4;

impl Job for Handoff {
    fn demand(self) -> usize {
        (QUEUED_BATCHES + 2) * BATCH
    }

    fn round(self, source: &impl Source) -> Round {
        let (sender, receiver) = crossbeam_channel::bounded(QUEUED_BATCHES);
        let (elapsed, bytes) = together(2, || {
            if threads::index() == 0 {
                produce(&sender, || written(source.acquire()));
                0
            } else {
                consume(&receiver)
            }
        });
        Round::new(elapsed, BATCHES * BATCH, bytes)
    }
}

#[inline(never)]
fn produce<G>(sender: &Sender<[G; BATCH]>, acquire: impl Fn() -> G) {
    for _ in 0..BATCHES {
        let batch = array::from_fn(|_| acquire());
        spin_while(|| sender.is_full());
        sender.send(batch).expect("the receiver outlives the round");
    }
}

#[inline(never)]
fn consume(receiver: &Receiver<[impl DerefMut<Target = Vec<u8>>; BATCH]>) -> u64 {
    let mut bytes = 0;
    for _ in 0..BATCHES {
        spin_while(|| receiver.is_empty());
        bytes += length(&receiver.recv().expect("the sender outlives the round"));
    }
    bytes
}

/// Keeps sleeps and wake-ups out of the figures, but gives up if the other thread has no core.
fn spin_while(blocked: impl Fn() -> bool) {
    (0..500).take_while(|_| blocked()).for_each(|_| spin_loop());
}

#[inline(always)]
fn written<G: DerefMut<Target = Vec<u8>>>(mut guard: G) -> G {
    guard.extend_from_slice(&[7; 32]);
    black_box(guard.as_ptr());
    guard
}

/// Too long if a buffer was not reset.
#[inline(always)]
fn length(guards: &[impl DerefMut<Target = Vec<u8>>]) -> u64 {
    guards.iter().map(|guard| guard.len() as u64).sum()
}
