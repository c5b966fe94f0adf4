//! An object on the heap, where it stays for all its lives.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::black_box;

/// A `T` and its [charge](super::budget), aligned at least as `A` is.
#[repr(C)]
pub(crate) struct Aligned<T, A> {
    align: [A; 0],
    /// Little-endian. It comes first, so that an object aligned to less than a cache line begins in its line.
    charge: [u8; size_of::<usize>()],
    object: T,
}

/// An array of one, because only a `Vec` can allocate without aborting on failure.
pub(crate) type Block<T, A> = [Aligned<T, A>; 1];

pub(crate) struct Node<T, A>(pub(crate) Box<Block<T, A>>);

impl<T, A> Node<T, A> {
    /// Allocates a node and then builds its object, or returns `None` if the allocator refuses.
    pub(crate) fn try_new(make: impl FnOnce() -> T) -> Option<Self> {
        // A debug build gives each move its own room on the stack. In a function of its own, this
        // move takes none while `make` runs.
        fn put<T, A>(storage: &mut Vec<Aligned<T, A>>, object: T) {
            storage.push(Aligned {
                align: [],
                charge: [0; size_of::<usize>()],
                object,
            });
        }

        let mut storage = Vec::new();
        storage.try_reserve_exact(1).ok()?;
        put(&mut storage, make());
        storage.try_into().ok().map(Self)
    }

    /// Whether the allocator would grant `count` nodes as one block. Asked for one at a time, an
    /// impossible number would be granted until the system killed the process.
    pub(super) fn would_fit(count: usize) -> bool {
        const WORTH_ASKING: usize = 1 << 24;
        if count.saturating_mul(size_of::<Block<T, A>>()) < WORTH_ASKING {
            return true;
        }
        let mut trial = Vec::<Block<T, A>>::new();
        let granted = trial.try_reserve_exact(count).is_ok();
        // Or the compiler would skip an allocation that nothing uses.
        black_box(trial);
        granted
    }

    #[inline]
    pub(crate) fn object(&self) -> &T {
        &self.0[0].object
    }

    #[inline]
    pub(crate) fn object_mut(&mut self) -> &mut T {
        &mut self.0[0].object
    }

    #[inline]
    pub(crate) fn charge(&self) -> usize {
        usize::from_le_bytes(self.0[0].charge)
    }

    pub(super) fn set_charge(&mut self, bytes: usize) {
        self.0[0].charge = bytes.to_le_bytes();
    }

    pub(crate) fn into_object(self) -> T {
        let [Aligned { object, .. }] = *self.0;
        object
    }
}

#[cfg(feature = "std")]
impl<T, A> Node<T, A> {
    /// Brings the node's first cache line to this core. The transfers for a batch overlap, whereas
    /// each acquire would wait for its own. Without it, a pipeline takes 40% longer or more.
    ///
    /// A store gets the line in one transfer, where a load and then a store take two. So this writes a
    /// byte that is known: no object holds 2⁵⁶ bytes. A 32-bit target has no such byte, and
    /// fetches nothing.
    #[inline]
    pub(crate) fn prefetch(mut self) -> Self {
        if let Some(highest) = self.0[0].charge.get_mut(7) {
            *highest = 0;
        }
        self
    }
}
