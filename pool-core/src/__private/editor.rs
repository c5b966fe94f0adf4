//! What the macros' output names only in an editor. No build uses it.

use crate::Poolable;

/// Holds a derive's hints, in a place where `Self` has its meaning. One type may have both derives,
/// so each has a `DERIVE` of its own.
pub trait Hints<const DERIVE: char> {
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
