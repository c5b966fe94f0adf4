//! What each source of buffers is asked to do. A cycle is: acquire, write 32 bytes, release.

use std::hint::{black_box, spin_loop};
use std::{array, thread};

use crossbeam_channel::{Receiver, Sender};
use crossbeam_utils::CachePadded;
use thingbuf::ThingBuf;
use thingbuf::recycling::WithCapacity;

use super::local::LocalSource;
use super::sources::{BUFFER, Buffer, Source};
use super::threads::{self, together};
use crate::harness::{Round, size};

/// Cycles in a round, over all threads: milliseconds even for the fastest contender.
const CYCLES: usize = size(1 << 19);

/// Room to spare, but not so much that a pool which is a queue walks out of the cache.
fn source_for<S: LocalSource>(guards: usize) -> Box<CachePadded<S>> {
    Box::new(CachePadded::new(S::create(2 * guards)))
}

/// Each thread acquires `HELD` buffers, then releases them.
pub fn hold_on<const HELD: usize, S: LocalSource + Sync>(
    threads: usize,
) -> impl FnMut() -> Round + 'static {
    let (source, each) = (source_for::<S>(threads * HELD), CYCLES / threads);
    move || {
        let (elapsed, bytes) = together(threads, || hold::<HELD>(&**source, each));
        Round::new(elapsed, each, bytes)
    }
}

/// [`hold_on`] the calling thread, for a source that cannot leave it.
pub fn hold_here<const HELD: usize, S: LocalSource>() -> impl FnMut() -> Round + 'static {
    let source = source_for::<S>(HELD);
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

/// Guards cross in batches, so that the pool is timed rather than the queue.
const BATCH: usize = 16;
const BATCHES: usize = size(1 << 13);
const QUEUED_BATCHES: usize = 4;
const SPINS: usize = 500;
const IN_FLIGHT: usize = (QUEUED_BATCHES + 2) * BATCH;

/// One thread acquires and another releases.
pub fn handoff<S: Source>() -> impl FnMut() -> Round + 'static {
    let source = source_for::<S>(IN_FLIGHT);
    move || {
        let (sender, receiver) = crossbeam_channel::bounded(QUEUED_BATCHES);
        pipeline(
            || produce(&sender, || written(source.acquire())),
            || consume(&receiver),
        )
    }
}

/// [`handoff`] through thingbuf, a queue whose slots are the buffers, so it needs no channel.
pub fn handoff_in_ring() -> impl FnMut() -> Round + 'static {
    let buffers = WithCapacity::new().with_min_capacity(BUFFER);
    let ring = ThingBuf::<Vec<u8>, _>::with_recycle(2 * IN_FLIGHT, buffers);
    move || {
        let cycles = 0..BATCHES * BATCH;
        let write = |_| drop(written(wait_for(|| ring.push_ref().ok())));
        let read = |_| length(&[wait_for(|| ring.pop_ref())]);
        pipeline(
            || cycles.clone().for_each(write),
            || cycles.clone().map(read).sum(),
        )
    }
}

fn pipeline(produce: impl Fn() + Sync, consume: impl Fn() -> u64 + Sync) -> Round {
    let (elapsed, bytes) = together(2, || {
        if threads::index() == 0 {
            produce();
            0
        } else {
            consume()
        }
    });
    Round::new(elapsed, BATCHES * BATCH, bytes)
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
fn consume(receiver: &Receiver<[impl Buffer; BATCH]>) -> u64 {
    let mut bytes = 0;
    for _ in 0..BATCHES {
        spin_while(|| receiver.is_empty());
        bytes += length(&receiver.recv().expect("the sender outlives the round"));
    }
    bytes
}

/// Keeps sleeps and wake-ups out of the figures, but gives up if the other thread has no core.
fn spin_while(blocked: impl Fn() -> bool) {
    (0..SPINS)
        .take_while(|_| blocked())
        .for_each(|_| spin_loop());
}

/// Spins as [`spin_while`] does, and then offers its core to the other thread.
#[inline]
fn wait_for<R>(attempt: impl Fn() -> Option<R>) -> R {
    loop {
        for _ in 0..SPINS {
            match attempt() {
                Some(result) => return result,
                None => spin_loop(),
            }
        }
        thread::yield_now();
    }
}

#[inline]
fn written<G: Buffer>(mut guard: G) -> G {
    guard.append(&[7; 32]);
    black_box(guard.bytes().as_ptr());
    guard
}

/// Too long if a buffer was not reset.
#[inline]
fn length(guards: &[impl Buffer]) -> u64 {
    guards.iter().map(|guard| guard.bytes().len() as u64).sum()
}
