//! What a handle is checked against.

use core::num::NonZeroU64;

use crate::PoolHandle;

/// The stamp of a slot's life, or 0. As an `Option` it would cost each lookup a second test.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Tag(u64);

impl Tag {
    pub(super) const PARKED: Self = Self(0);

    #[inline]
    pub(super) const fn of<T>(handle: PoolHandle<T>) -> Self {
        Self(handle.stamp().get())
    }

    #[inline]
    pub(super) fn is_live(self) -> bool {
        self != Self::PARKED
    }

    /// The handle of a slot that is live. Not asserting so lets the compiler drop the tag's load
    /// from loops that ignore the handle.
    #[inline]
    pub(super) fn handle<T>(self, slot: usize) -> PoolHandle<T> {
        PoolHandle::new(slot, NonZeroU64::new(self.0).unwrap_or(NonZeroU64::MAX))
    }
}
