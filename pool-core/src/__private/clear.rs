//! What `#[reset(clear)]` and its limits do for the types that need more than their own `clear`.
//!
//! These are probes, as in `plain.rs`: an inherent method for each special case, and a trait's
//! method that does nothing for the rest.

use alloc::boxed::Box;

use super::Field;
use crate::{PoolOption, PoolVec, Poolable};

/// A collection whose elements have lives of their own.
pub trait Container: Poolable {}

impl<T: Poolable> Container for PoolVec<T> {}
impl<T: Poolable> Container for PoolOption<T> {}
impl<C: Container> Container for Box<C> {}

impl<C: Container> Field<C> {
    #[inline]
    pub fn despawn_elements(container: &mut C) {
        container.on_despawn();
    }

    /// Comes before `clear`, which would run hooks for elements that never lived, such as a
    /// template's.
    #[inline]
    pub fn park_elements(container: &mut C) {
        container.reset();
    }
}

// Keys that were removed one by one count against `capacity`. `drain` restores it, where `clear`
// leaves an empty table alone.
#[cfg(feature = "std")]
impl<K, V, S> Field<std::collections::HashMap<K, V, S>> {
    #[inline]
    pub fn reveal_capacity(map: &mut std::collections::HashMap<K, V, S>) {
        map.drain();
    }
}

#[cfg(feature = "std")]
impl<T, S> Field<std::collections::HashSet<T, S>> {
    #[inline]
    pub fn reveal_capacity(set: &mut std::collections::HashSet<T, S>) {
        set.drain();
    }
}

/// Finds the bytes that an empty `BytesMut` has advanced past, without depending on its crate.
///
/// `F` is whatever `T::try_reclaim` names. It is only called if `T` is a byte buffer and it has the
/// signature of `BytesMut`'s, so another method of that name changes nothing.
pub struct Reclaim<'a, F, T>(F, &'a mut T);

impl<'a, F, T> Reclaim<'a, F, T> {
    #[inline]
    pub fn new(try_reclaim: F, buffer: &'a mut T) -> Self {
        Self(try_reclaim, buffer)
    }
}

impl<F: FnOnce(&mut T, usize) -> bool, T: AsRef<[u8]>> Reclaim<'_, F, T> {
    #[inline]
    pub fn hides_more_than(self, max_capacity: usize) -> bool {
        let Self(try_reclaim, buffer) = self;
        max_capacity
            .checked_add(1)
            .is_some_and(|too_much| try_reclaim(buffer, too_much))
    }
}

pub trait CannotReclaim: Sized {
    #[inline]
    fn hides_more_than(self, _max_capacity: usize) -> bool {
        false
    }
}

impl<F, T> CannotReclaim for Reclaim<'_, F, T> {}

/// Gives `T::try_reclaim` a meaning for every type.
pub trait NoTryReclaim {
    fn try_reclaim() {}
}

impl<T: ?Sized> NoTryReclaim for T {}

#[diagnostic::on_unimplemented(
    message = "`max_capacity` needs `{Self}` to implement `Default`",
    label = "this type has no default",
    note = "a field that has outgrown `max_capacity` is replaced by its default"
)]
pub trait MaxCapacityRule {
    fn unallocated() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> MaxCapacityRule for T {
    #[inline]
    fn unallocated() -> Self {
        T::default()
    }
}

#[inline]
pub fn exceeds(capacity: usize, max_capacity: usize) -> bool {
    capacity > max_capacity
}
