//! `max_bytes`, and the derived `retained_bytes`.

use super::Probe;
use crate::Poolable;

// Only `clear` asks this, and the other rules ask `collection_bytes`. rustc chooses a probe without
// looking at lifetimes, so a user's `impl Poolable` with a `'static` bound is chosen, and then fails
// for a field that borrows.
impl<T: Poolable + ?Sized> Probe<T> {
    #[inline]
    pub fn poolable_bytes(field: &mut T) -> usize {
        T::retained_bytes(field)
    }
}

#[inline]
pub fn total<const N: usize>(bytes: [usize; N]) -> usize {
    bytes.into_iter().fold(0, usize::saturating_add)
}

#[diagnostic::on_unimplemented(
    message = "`max_bytes` needs `{Self}` to implement `Poolable`",
    label = "nothing measures this type",
    note = "limit its capacity with `max_capacity = N`, or implement `Poolable` if the type is your own",
    note = "the features `bytes`, `smallvec`, `indexmap` and `bumpalo` make those crates' collections `Poolable`"
)]
pub trait MaxBytesRule {
    fn retained_bytes(this: &mut Self) -> usize;
}

#[diagnostic::do_not_recommend]
impl<T: Poolable> MaxBytesRule for T {
    #[inline]
    fn retained_bytes(this: &mut Self) -> usize {
        Poolable::retained_bytes(this)
    }
}
