//! An object that counts what is done to it, and panics on request.

use std::cell::Cell;

use pool_core::Poolable;

/// What happened to this thread's objects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub builds: usize,
    pub spawns: usize,
    pub despawns: usize,
    pub resets: usize,
    pub drops: usize,
}

thread_local! {
    static COUNTS: Cell<Counts> = Cell::default();
    static FUSE: Cell<Option<usize>> = const { Cell::new(None) };
}

pub fn counts() -> Counts {
    COUNTS.get()
}

/// Zeroes the counts, and puts out any fuse.
pub fn restart() {
    COUNTS.take();
    FUSE.take();
}

/// Lets `calls` calls pass, and makes the next one panic after it is counted.
pub fn panic_after(calls: usize) {
    FUSE.set(Some(calls));
}

fn record(counter: fn(&mut Counts) -> &mut usize) {
    let mut counts = COUNTS.get();
    *counter(&mut counts) += 1;
    COUNTS.set(counts);
    let fuse = FUSE.get();
    FUSE.set(fuse.and_then(|calls| calls.checked_sub(1)));
    assert!(fuse != Some(0), "injected");
}

/// `KIND` only makes distinct types.
#[derive(Debug)]
pub struct Tracked<const KIND: char> {
    pub value: u32,
}

impl<const KIND: char> Tracked<KIND> {
    pub fn new() -> Self {
        // Made first, so that a build which panics still has a drop to match its count.
        let object = Self { value: 0 };
        record(|counts| &mut counts.builds);
        object
    }
}

impl<const KIND: char> Clone for Tracked<KIND> {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl<const KIND: char> Poolable for Tracked<KIND> {
    fn reset(&mut self) {
        record(|counts| &mut counts.resets);
        self.value = 0;
    }

    fn on_spawn(&mut self) {
        record(|counts| &mut counts.spawns);
    }

    fn on_despawn(&mut self) {
        record(|counts| &mut counts.despawns);
    }
}

impl<const KIND: char> Drop for Tracked<KIND> {
    fn drop(&mut self) {
        record(|counts| &mut counts.drops);
    }
}
