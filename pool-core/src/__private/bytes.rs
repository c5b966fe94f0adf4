//! `max_bytes`, and the derived `retained_bytes`.

use alloc::boxed::Box;

use crate::Poolable;

/// A type that the derive measures under any rule.
///
/// No implementation may ask for `Poolable`. rustc chooses a probe without looking at lifetimes, so
/// a user's `impl Poolable` with a `'static` bound would be chosen and then fail.
pub trait Collection {
    fn heap_bytes(this: &mut Self) -> usize;
}

impl<C: Collection> Collection for Box<C> {
    #[inline]
    fn heap_bytes(this: &mut Self) -> usize {
        size_of::<C>().saturating_add(C::heap_bytes(this))
    }
}

/// A probe, as in `plain.rs`. It takes the field, so that the field's type need not be written again.
pub struct Measure<'a, T: ?Sized>(pub &'a mut T);

impl<C: Collection> Measure<'_, C> {
    #[inline]
    pub fn __bytes_of_field(self) -> usize {
        C::heap_bytes(self.0)
    }
}

pub trait CountsNothing: Sized {
    #[inline]
    fn __bytes_of_field(self) -> usize {
        0
    }
}

impl<T: ?Sized> CountsNothing for Measure<'_, T> {}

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
