//! Plain `#[reset]`, and `required` between lives, which choose by the field's type: clear it, refuse it, or use `Default`.
//!
//! An inherent method outranks a trait's, so each special case is an inherent method of a probe
//! type, and [`Fallback`] catches the rest. Those of the collections are in `collections.rs`.
//! `plain_reset` returns the function that resets: given the field as an argument, rustc would blame
//! that argument, and not the field's type. A function pointer is quicker to check than an `impl Fn`.

use alloc::boxed::Box;
use core::cell::RefCell;
use core::marker::PhantomData;

use super::{ResetDefault, already_reported};
use crate::{PoolOption, PoolVec};

/// The probe for a field of type `T`.
pub struct Probe<T: ?Sized>(PhantomData<T>);

/// Marks the types that derive `Poolable`, and the wrappers whose default would hold one.
pub trait Derived {}

impl<T: Derived + ?Sized> Derived for Box<T> {}
impl<T: Derived, const N: usize> Derived for [T; N] {}
impl<T: Derived + ?Sized> Derived for RefCell<T> {}
#[cfg(feature = "std")]
impl<T: Derived + ?Sized> Derived for std::sync::Mutex<T> {}
#[cfg(feature = "std")]
impl<T: Derived + ?Sized> Derived for std::sync::RwLock<T> {}
#[cfg(feature = "std")]
impl<T: Derived> Derived for std::io::Cursor<T> {}

#[diagnostic::on_unimplemented(
    message = "this rule would skip the rules of `{Self}`",
    label = "this type, or the one that it holds, derives `Poolable`",
    note = "write `#[reset(nested)]` to run its rules and hooks, or `#[reset(Default::default())]` to replace the whole value",
    note = "if the field is `required`, write `#[reset(required, parked = Default::default())]` to take the whole value; a struct, or a `Box` of one, can instead take its own arguments, with `#[reset(required, nested)]`"
)]
pub trait HasNoRules {}

#[diagnostic::on_unimplemented(
    message = "this rule would skip the rules of `{Self}`",
    label = "this part of the tuple, or the type that it holds, derives `Poolable`",
    note = "to run its rules and hooks, give it a field of its own with `#[reset(nested)]`",
    note = "to replace the whole value, write `#[reset(Default::default())]`"
)]
pub trait PartHasNoRules {}

#[diagnostic::on_unimplemented(
    message = "this rule would drop the elements that `{Self}` keeps for reuse",
    label = "this container resets its elements",
    note = "write `#[reset(nested)]` to park them, and to run their hooks"
)]
pub trait KeepsNoElements {}

// No type meets these bounds, so each call is an error in its trait's words.

impl<T: Derived> Probe<T> {
    pub fn plain_reset() -> fn(&mut T)
    where
        T: HasNoRules,
    {
        already_reported()
    }

    /// No impl can mark a tuple for any one of its parts, so the derive asks about each.
    pub fn forbid_rules_in_tuple()
    where
        T: PartHasNoRules,
    {
    }
}

impl<T> Probe<PoolVec<T>> {
    pub fn plain_reset() -> fn(&mut PoolVec<T>)
    where
        PoolVec<T>: KeepsNoElements,
    {
        already_reported()
    }
}

impl<T> Probe<PoolOption<T>> {
    pub fn plain_reset() -> fn(&mut PoolOption<T>)
    where
        PoolOption<T>: KeepsNoElements,
    {
        already_reported()
    }
}

impl<T: Default> Probe<T> {
    #[inline]
    pub fn checked_default() -> T {
        T::default()
    }
}

/// What the probe does for every other type.
pub trait Fallback<T: ?Sized> {
    #[inline]
    fn plain_reset() -> fn(&mut T)
    where
        T: ResetDefault,
    {
        |field| *field = T::value()
    }

    #[inline]
    fn forbid_rules_in_tuple() {}

    /// For a field whose rule has already reported that `Default` is missing.
    fn checked_default() -> T
    where
        T: Sized,
    {
        already_reported()
    }

    /// See `collections.rs`.
    #[inline]
    fn collection_bytes(_: &mut T) -> usize {
        0
    }

    /// See `bytes.rs`.
    #[inline]
    fn poolable_bytes(_: &mut T) -> usize {
        0
    }

    /// See `template.rs`.
    #[inline]
    fn forbid_sharing() {}

    /// See `load.rs`.
    #[inline]
    fn swap(_: &mut T, _: &mut T) {}

    /// See `load.rs`.
    #[inline]
    fn swap_packed(_: &mut T, _: &mut T) {}

    // The steps of `#[reset(clear)]`, whose special cases are in `clear.rs`.

    #[inline]
    fn bytes_mut(_: &mut T) -> super::OtherField {
        super::OtherField
    }

    #[inline]
    fn spawn_loaded_elements<L: super::Load>(_: &mut T) {}

    #[inline]
    fn despawn_elements(_: &mut T) {}

    #[inline]
    fn park_elements(_: &mut T) {}

    #[inline]
    fn reveal_capacity(_: &mut T) {}

    #[inline]
    fn forbid_max_capacity() {}
}

impl<T: ?Sized> Fallback<T> for Probe<T> {}
