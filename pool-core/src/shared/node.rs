//! An object on cache lines of its own.

use alloc::boxed::Box;
use alloc::vec::Vec;

/// Keeps threads from slowing each other by writing to neighbouring objects. Many processors fetch
/// 64-byte lines in pairs, and some have 128-byte lines.
#[repr(align(128))]
pub(super) struct Padded<T>(pub(super) T);

/// An array of one, because only a `Vec` can allocate without aborting on failure.
pub(super) type Node<T> = Box<[Padded<T>; 1]>;

/// Allocates a node and then builds its object, or returns `None` if the allocator refuses.
pub(super) fn try_new<T>(build: impl FnOnce() -> T) -> Option<Node<T>> {
    let mut storage = Vec::new();
    storage.try_reserve_exact(1).ok()?;
    storage.push(Padded(build()));
    storage.try_into().ok()
}
