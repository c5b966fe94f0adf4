//! Plain `#[reset]`, which chooses by the field's type: clear it, refuse it, or use `Default`.
//!
//! An inherent method outranks a trait's, so each special case is an inherent method of a probe
//! type, and [`Fallback`] catches the rest.

use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::already_reported;

/// Probes a field that can be borrowed.
pub struct Field<'a, T: ?Sized>(pub &'a mut T);

/// Probes a field of a packed struct.
pub struct Packed<T>(PhantomData<T>);

/// Probes a field whose `Default`, if it is missing, a rule has already reported.
pub struct Checked<T>(PhantomData<T>);

/// Marks the types that derive `Poolable`.
pub trait Derived {}

#[diagnostic::on_unimplemented(
    message = "plain `#[reset]` would skip the rules of `{Self}`, which derives `Poolable`",
    label = "this type has reset rules of its own",
    note = "write `#[reset(nested)]` to run its rules and hooks",
    note = "or write `#[reset(Default::default())]` to replace the whole value"
)]
pub trait HasNoRules {}

#[diagnostic::on_unimplemented(
    message = "`#[reset]` needs `{Self}` to implement `Default`",
    label = "this type has no default",
    note = "implement `Default` for it, name a value with `#[reset(VALUE)]`, or `#[keep]` the field"
)]
pub trait HasDefault: Sized {
    fn default_value() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> HasDefault for T {
    #[inline]
    fn default_value() -> Self {
        T::default()
    }
}

macro_rules! keep_allocation {
    ($($collection:ident $(<$($parameter:ident),+>)?),+) => {$(
        impl $(<$($parameter),+>)? Field<'_, $collection $(<$($parameter),+>)?> {
            #[inline]
            pub fn plain_reset(self) {
                self.0.clear();
            }
        }
    )+};
}

keep_allocation!(String, Vec<T>, VecDeque<T>, LinkedList<T>, BinaryHeap<T>, BTreeSet<T>, BTreeMap<K, V>);

#[cfg(feature = "std")]
use std::{
    collections::{HashMap, HashSet},
    ffi::OsString,
    path::PathBuf,
};
#[cfg(feature = "std")]
keep_allocation!(HashSet<T, S>, HashMap<K, V, S>, OsString, PathBuf);

impl<T: Derived + ?Sized> Field<'_, T> {
    pub fn plain_reset(self)
    where
        T: HasNoRules,
    {
    }
}

impl<T: Derived> Packed<T> {
    pub fn plain_default() -> T
    where
        T: HasNoRules,
    {
        already_reported()
    }
}

impl<T: Default> Checked<T> {
    #[inline]
    pub fn checked_default() -> T {
        T::default()
    }
}

/// What the probes do for every other type. It is one trait so that it is one import.
pub trait Fallback<T: ?Sized>: Sized {
    fn plain_reset(self)
    where
        T: HasDefault,
    {
    }

    #[inline]
    fn plain_default() -> T
    where
        T: HasDefault,
    {
        T::default_value()
    }

    fn checked_default() -> T
    where
        T: Sized,
    {
        already_reported()
    }
}

impl<T: ?Sized> Fallback<T> for Field<'_, T> {
    #[inline]
    fn plain_reset(self)
    where
        T: HasDefault,
    {
        *self.0 = T::default_value();
    }
}

impl<T> Fallback<T> for Packed<T> {}

impl<T> Fallback<T> for Checked<T> {}
