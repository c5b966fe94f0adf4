//! What `#[reset(clear)]` and its limits do for the types that need more than their own `clear`.
//!
//! These are probes, as in `plain.rs`: an inherent method for each special case, and a trait's
//! method that does nothing for the rest.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt::Write;

use super::{Load, Probe};
use crate::{PoolOption, PoolVec, Poolable};

/// A collection whose elements have lives of their own.
pub trait Container: Poolable {}

impl<T: Poolable> Container for PoolVec<T> {}
impl<T: Poolable> Container for PoolOption<T> {}
impl<C: Container> Container for Box<C> {}

impl<C: Container> Probe<C> {
    #[inline]
    pub fn spawn_loaded_elements<L: Load>(container: &mut C) {
        container.__begin_loaded::<L>();
    }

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
impl<K, V, S> Probe<std::collections::HashMap<K, V, S>> {
    #[inline]
    pub fn reveal_capacity(map: &mut std::collections::HashMap<K, V, S>) {
        map.drain();
    }
}

#[cfg(feature = "std")]
impl<T, S> Probe<std::collections::HashSet<T, S>> {
    #[inline]
    pub fn reveal_capacity(set: &mut std::collections::HashSet<T, S>) {
        set.drain();
    }
}

#[diagnostic::on_unimplemented(
    message = "`max_capacity` would never fire on `{Self}`, which holds at most one value",
    label = "its capacity is 0 or 1, however large the value",
    note = "write `#[reset(nested, max_bytes = N)]` to limit the memory that the value keeps"
)]
pub trait HoldsMany {}

// No type meets these two bounds, so each call is an error in those words.

impl<T> Probe<PoolOption<T>> {
    pub fn forbid_max_capacity()
    where
        PoolOption<T>: HoldsMany,
    {
    }
}

impl<T> Probe<Box<PoolOption<T>>> {
    pub fn forbid_max_capacity()
    where
        Box<PoolOption<T>>: HoldsMany,
    {
    }
}

// An empty `BytesMut` tells of the bytes that it has advanced past through `try_reclaim`. It is known
// by its traits, so that we need not depend on its crate. Every other field is swapped for an
// `OtherField` first, so no other method of that name is ever looked up.
impl<T> Probe<T>
where
    T: AsMut<[u8]> + Write + Extend<u8> + for<'a> From<&'a str> + Into<Vec<u8>>,
{
    #[inline]
    pub fn bytes_mut(buffer: &mut T) -> &mut T {
        buffer
    }
}

pub struct OtherField;

impl OtherField {
    #[inline]
    pub fn try_reclaim(self, _bytes: usize) -> bool {
        false
    }
}

#[inline]
pub fn exceeds(size: usize, limit: usize) -> bool {
    size > limit
}
