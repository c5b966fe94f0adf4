//! What the macros' output names only in an editor. No build uses it.

use crate::Poolable;

/// Holds the derive's hints, in a place where `Self` has its meaning.
pub trait Hints {
    fn hints();
}

/// The objects of a pool whose type is half typed.
#[derive(Clone, Default)]
pub struct Unfinished;

impl Poolable for Unfinished {
    fn reset(&mut self) {}
}

/// Stands for the value of a static.
pub const fn made_on_first_use<T>() -> T {
    unreachable!()
}
