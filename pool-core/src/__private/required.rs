//! `#[reset(required)]`, which parks a field as plain `#[reset]` does, with errors of its own.

use alloc::borrow::ToOwned;
use core::ops::Deref;

#[diagnostic::on_unimplemented(
    message = "`#[reset(required)]` needs a value for `{Self}` between lives, and it has no `Default`",
    label = "this type has no default",
    note = "name one with `#[reset(required, parked = VALUE)]`; no life ever sees it"
)]
pub trait HasParkedValue: Sized {
    fn parked_value() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> HasParkedValue for T {
    #[inline]
    fn parked_value() -> Self {
        T::default()
    }
}

#[diagnostic::on_unimplemented(
    message = "plain `#[reset(required)]` would skip the rules of `{Self}`",
    label = "this type has reset rules of its own",
    note = "write `#[reset(required, nested)]` to take its own arguments, and run its rules and hooks",
    note = "or write `#[reset(required, parked = Default::default())]` to take the whole value"
)]
pub trait ParksWithoutRules {}

#[diagnostic::on_unimplemented(
    message = "`by_ref` cannot copy a borrowed value into `{Self}`",
    label = "expected a type such as `String`, `Vec<T>` or `PathBuf`",
    note = "the type must deref to one whose `ToOwned` gives it back, so a `Vec`'s elements must be `Clone`",
    note = "remove `by_ref` to take the value itself"
)]
pub trait ByRef {
    type Borrowed: ?Sized;
    fn copy_from(&mut self, source: &Self::Borrowed);
}

#[diagnostic::do_not_recommend]
impl<T: Deref<Target: ToOwned<Owned = T>>> ByRef for T {
    type Borrowed = T::Target;

    #[inline]
    fn copy_from(&mut self, source: &T::Target) {
        source.clone_into(self);
    }
}
