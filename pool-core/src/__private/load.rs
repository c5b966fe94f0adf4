//! What a derived type calls when it is loaded. The probes are as in `plain.rs`.

use core::mem;

use super::Probe;
pub use crate::poolable::load::{
    Cloned, Decoded, Load, Restored, Skipped, Unseen, refuse_if_skipped,
};

/// For a type with `on_spawn` and no `on_spawn_loaded`. A load that copies skipped fields gets here
/// only inside one. That returns, and `on_spawn` runs, as it does after a save.
#[track_caller]
pub fn refuse_load<L: Load>(message: &str) {
    assert!(L::COPIES_SKIPPED, "{message}");
}

// An unsized field is left out, since no pool can restore one.
impl<T> Probe<T> {
    #[inline]
    pub fn swap(ours: &mut T, theirs: &mut T) {
        mem::swap(ours, theirs);
    }
}

/// A packed field cannot be borrowed, so it is swapped by copying. The derive implements this if
/// the skipped fields are `Copy`, as they are in any packed struct that derives `Clone`.
pub trait SwapPacked {
    fn swap(&mut self, other: &mut Self);
}

impl<T: SwapPacked + ?Sized> Probe<T> {
    #[inline]
    pub fn swap_packed(ours: &mut T, theirs: &mut T) {
        ours.swap(theirs);
    }
}
