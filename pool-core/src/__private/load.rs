//! What a derived type calls when it is loaded. The probes are as in `plain.rs`.

use core::mem;

use super::Probe;
pub use crate::poolable::load::{Cloned, Decoded, Load, Restored, Skipped, Unseen};

/// It is declared to return, so that the code after it is not reported as unreachable.
#[cold]
#[track_caller]
pub fn refuse_load(message: &str) {
    panic!("{message}");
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
