//! Plain `#[reset]`, which chooses by the field's type: clear it, refuse it, or use `Default`.
//!
//! An inherent method outranks a trait's, so each special case is an inherent method of a probe
//! type, and [`Fallback`] catches the rest. `plain_reset` returns the function that resets: given
//! the field as an argument, rustc would blame that argument, and not the field's type.
//!
//! Each `plain_` method has a `parked_` twin for `#[reset(required)]`, whose errors offer other fixes.

use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::{HasParkedValue, ParksWithoutRules, already_reported};
use crate::{PoolOption, PoolVec};

/// The probe for a field of type `T`.
pub struct Probe<T: ?Sized>(PhantomData<T>);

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
    message = "this rule would drop the elements that `{Self}` keeps for reuse",
    label = "this container resets its elements",
    note = "write `#[reset(nested)]` to park them, and to run their hooks"
)]
pub trait KeepsNoElements {}

#[diagnostic::on_unimplemented(
    message = "`#[reset]` needs `{Self}` to implement `Default`",
    label = "this type has no default",
    note = "name a value with `#[reset(VALUE)]`, `#[keep]` the field, or implement `Default` if the type is your own"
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
        impl $(<$($parameter),+>)? Probe<$collection $(<$($parameter),+>)?> {
            #[inline]
            pub fn plain_reset() -> impl FnOnce(&mut $collection $(<$($parameter),+>)?) {
                $collection::clear
            }

            #[inline]
            pub fn parked_reset() -> impl FnOnce(&mut $collection $(<$($parameter),+>)?) {
                $collection::clear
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

impl<T: Derived> Probe<T> {
    pub fn plain_reset() -> fn(&mut T)
    where
        T: HasNoRules,
    {
        already_reported()
    }

    pub fn plain_default() -> T
    where
        T: HasNoRules,
    {
        already_reported()
    }

    pub fn parked_reset() -> fn(&mut T)
    where
        T: ParksWithoutRules,
    {
        already_reported()
    }

    pub fn parked_default() -> T
    where
        T: ParksWithoutRules,
    {
        already_reported()
    }
}

macro_rules! refuse_containers {
    ($($container:ident),+) => {$(
        impl<T> Probe<$container<T>> {
            pub fn plain_reset() -> fn(&mut $container<T>)
            where
                $container<T>: KeepsNoElements,
            {
                already_reported()
            }

            pub fn plain_default() -> $container<T>
            where
                $container<T>: KeepsNoElements,
            {
                already_reported()
            }

            pub fn parked_reset() -> fn(&mut $container<T>)
            where
                $container<T>: KeepsNoElements,
            {
                already_reported()
            }

            pub fn parked_default() -> $container<T>
            where
                $container<T>: KeepsNoElements,
            {
                already_reported()
            }
        }
    )+};
}

refuse_containers!(PoolVec, PoolOption);

impl<T: Default> Probe<T> {
    #[inline]
    pub fn checked_default() -> T {
        T::default()
    }
}

/// What the probe does for every other type.
pub trait Fallback<T: ?Sized> {
    #[inline]
    fn plain_reset() -> impl FnOnce(&mut T)
    where
        T: HasDefault,
    {
        |field| *field = T::default_value()
    }

    /// For a packed field, which cannot be borrowed.
    #[inline]
    fn plain_default() -> T
    where
        T: HasDefault,
    {
        T::default_value()
    }

    #[inline]
    fn parked_reset() -> impl FnOnce(&mut T)
    where
        T: HasParkedValue,
    {
        |field| *field = T::parked_value()
    }

    #[inline]
    fn parked_default() -> T
    where
        T: HasParkedValue,
    {
        T::parked_value()
    }

    /// For a field whose rule has already reported that `Default` is missing.
    fn checked_default() -> T
    where
        T: Sized,
    {
        already_reported()
    }

    // The steps of `#[reset(clear)]`, whose special cases are in `clear.rs`.

    #[inline]
    fn bytes_mut(_: &mut T) -> super::OtherField {
        super::OtherField
    }

    #[inline]
    fn spawn_loaded_elements(_: &mut T) {}

    #[inline]
    fn despawn_elements(_: &mut T) {}

    #[inline]
    fn park_elements(_: &mut T) {}

    #[inline]
    fn reveal_capacity(_: &mut T) {}
}

impl<T: ?Sized> Fallback<T> for Probe<T> {}
