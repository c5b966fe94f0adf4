//! An object on cache lines of its own.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::black_box;
use core::sync::atomic::{Ordering::SeqCst, compiler_fence};

/// Keeps threads from slowing each other by writing to neighbouring values. Many processors fetch
/// 64-byte lines in pairs, and some have 128-byte lines.
#[repr(align(128))]
pub(super) struct Padded<T>(pub(super) T);

/// An array of one, because only a `Vec` can allocate without aborting on failure.
pub(super) type Block<T> = [Padded<T>; 1];

pub(super) struct Node<T>(pub(super) Box<Block<T>>);

impl<T> Node<T> {
    /// Allocates a node and then builds its object, or returns `None` if the allocator refuses.
    pub(super) fn try_new(build: impl FnOnce() -> T) -> Option<Self> {
        let mut storage = Vec::new();
        storage.try_reserve_exact(1).ok()?;
        storage.push(Padded(build()));
        storage.try_into().ok().map(Self)
    }

    /// Whether the allocator would grant `count` nodes as one block. Asked for one at a time, an
    /// impossible number would be granted until the system killed the process.
    pub(super) fn would_fit(count: usize) -> bool {
        const WORTH_ASKING: usize = 1 << 24;
        if count.saturating_mul(size_of::<Block<T>>()) < WORTH_ASKING {
            return true;
        }
        let mut trial = Vec::<Block<T>>::new();
        let granted = trial.try_reserve_exact(count).is_ok();
        // Or the compiler would skip an allocation that nothing uses.
        black_box(trial);
        granted
    }

    #[inline]
    pub(super) fn object(&self) -> &T {
        &self.0[0].0
    }

    #[inline]
    pub(super) fn object_mut(&mut self) -> &mut T {
        &mut self.0[0].0
    }

    pub(super) fn into_object(self) -> T {
        let [Padded(object)] = *self.0;
        object
    }

    /// Draws a small object's cache line to this core, by writing it back as it is. The fetches for
    /// a batch overlap, whereas each acquire would wait for its own.
    #[inline]
    pub(super) fn fetched(mut self) -> Self {
        if size_of::<T>() <= 64 {
            let [Padded(object)] = *self.0;
            // Or the compiler would skip a write that changes nothing.
            compiler_fence(SeqCst);
            *self.0 = [Padded(object)];
        }
        self
    }
}
