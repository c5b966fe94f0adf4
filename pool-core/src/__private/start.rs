//! Whether a new object's field holds a value that its rule would throw away.
//!
//! [`Start`] is a probe, as in `plain.rs`, with three ranks: its inherent methods, then those of
//! [`ComparedStart`], and last those of [`AnyStart`], which need a borrow and let the field pass.
//! A large value is only ever built inside one of these methods, so that a struct of many large fields
//! does not need the stack for all of them at once.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::rc::Rc;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
#[cfg(feature = "std")]
use std::collections::{HashMap, HashSet};

use super::LostValues;

/// Notes each field that `is_lost`. One list of `names`, with spaces between, is quicker to compile
/// than a call for each.
pub fn report<const N: usize>(lost: &mut LostValues, names: &str, is_lost: [bool; N]) {
    for (name, _) in names
        .split(' ')
        .zip(is_lost)
        .filter(|&(_, is_lost)| is_lost)
    {
        lost.add(name.into());
    }
}

/// Under a literal that is known to be of the field's type, which needs no probe.
pub fn lost_to_literal<T: Compared>(field: T, literal: T) -> bool {
    Start(&field).__lost_to(|| literal)
}

pub struct Start<'a, T: ?Sized>(pub &'a T);

impl<T: Copy + PartialEq + Default> Start<'_, T> {
    /// Under plain `#[reset]`.
    #[inline(never)]
    pub fn __lost_to_default(self) -> bool {
        let default = T::default();
        *self.0 != default && !is_nan(self.0) && !default_varies(&default)
    }
}

#[expect(clippy::eq_op, reason = "this is the test for a NaN inside any type")]
fn is_nan<T: PartialEq>(value: &T) -> bool {
    value != value
}

/// Whether `T::default()` reads a counter, a clock or a random number. It runs only when a pool is
/// otherwise refused, so it can try long enough for a clock to tick a millisecond.
fn default_varies<T: PartialEq + Default>(first: &T) -> bool {
    let tries = ((1 << 21) / size_of::<T>().max(16)).max(64);
    (0..tries).any(|_| T::default() != *first)
}

impl<T: Compared> Start<'_, T> {
    /// Under plain `#[reset]` on a generic type, whose bounds must not make it comparable.
    pub fn __lost_to_blank(self) -> bool {
        !self.0.is_blank()
    }

    /// Under a constant.
    pub fn __lost_to(self, value: impl FnOnce() -> T) -> bool {
        !self.0.is_blank() && !self.0.is_like(&value())
    }
}

pub trait ComparedStart {
    fn __lost_to_default(self) -> bool;
}

impl<T: Compared> ComparedStart for Start<'_, T> {
    fn __lost_to_default(self) -> bool {
        self.__lost_to_blank()
    }
}

pub trait AnyStart {
    fn __lost_to_default(&self) -> bool {
        false
    }

    fn __lost_to_blank(&self) -> bool {
        false
    }

    fn __lost_to<V>(&self, _: impl FnOnce() -> V) -> bool {
        false
    }
}

impl<T: ?Sized> AnyStart for Start<'_, T> {}

/// A type whose comparison is known to be harmless, and its default to be constant.
pub trait Compared {
    /// Whether it is the default, or NaN.
    fn is_blank(&self) -> bool;

    fn is_like(&self, other: &Self) -> bool;
}

macro_rules! by_value {
    ($($ty:ty),+) => {$(
        impl Compared for $ty {
            fn is_blank(&self) -> bool {
                *self == Self::default() || is_nan(self)
            }

            fn is_like(&self, other: &Self) -> bool {
                self == other
            }
        }
    )+};
}

by_value!(bool, char, f32, f64);
by_value!(
    i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize
);
by_value!(&str, String, Cow<'_, str>, Box<str>, Rc<str>, Arc<str>);
#[cfg(feature = "std")]
by_value!(std::ffi::OsString, std::path::PathBuf);

macro_rules! by_emptiness {
    ($(<$($parameter:ident),+> $ty:ty),+) => {$(
        impl<$($parameter),+> Compared for $ty {
            fn is_blank(&self) -> bool {
                self.is_empty()
            }

            fn is_like(&self, other: &Self) -> bool {
                self.is_empty() == other.is_empty()
            }
        }
    )+};
}

by_emptiness!(<T> Vec<T>, <T> Box<[T]>, <T> VecDeque<T>, <T> BinaryHeap<T>, <T> LinkedList<T>);
by_emptiness!(<T> BTreeSet<T>, <K, V> BTreeMap<K, V>);
#[cfg(feature = "std")]
by_emptiness!(<T, S> HashSet<T, S>, <K, V, S> HashMap<K, V, S>);
