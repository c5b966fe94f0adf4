//! The iterators over a [`Pool`]'s live objects. All are double-ended, exact-size and fused.
//!
//! # Example
//!
//! ```
//! use pool_core::iter::Values;
//! use pool_core::{Policy, Pool};
//!
//! let mut names: Pool<String> = Pool::new("names", Policy::new())?;
//! names.spawn()?;
//! let values: Values<'_, String> = names.values();
//! assert_eq!(values.len(), 1);
//! # Ok::<(), pool_core::Error>(())
//! ```

use core::fmt;
use core::iter::FusedIterator;

#[cfg(doc)]
use super::Pool;
use super::slots::{OrderWalk, Walk};
use crate::PoolHandle;

/// What every iterator here has besides `Iterator`.
macro_rules! exact_fused_debug {
    ($name:ident) => {
        impl<T> ExactSizeIterator for $name<'_, T> {}

        impl<T> FusedIterator for $name<'_, T> {}

        impl<T> fmt::Debug for $name<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name))
                    .field("len", &self.len())
                    .finish_non_exhaustive()
            }
        }
    };
}

/// Declares an iterator that yields some part of each `(handle, object)` of a [`Walk`].
macro_rules! slot_order_iterator {
    ($(#[$doc:meta])* $name:ident($reference:ty) -> $item:ty, |$pair:pat_param| $part:expr) => {
        $(#[$doc])*
        #[must_use = "iterators are lazy and do nothing unless consumed"]
        pub struct $name<'a, T>(pub(super) Walk<'a, T, $reference>);

        impl<'a, T> Iterator for $name<'a, T> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.0.next().map(|$pair| $part)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }

            #[inline]
            fn fold<B, F: FnMut(B, $item) -> B>(self, init: B, mut add: F) -> B {
                self.0.fold(init, |sum, $pair| add(sum, $part))
            }
        }

        impl<T> DoubleEndedIterator for $name<'_, T> {
            #[inline]
            fn next_back(&mut self) -> Option<Self::Item> {
                self.0.next_back().map(|$pair| $part)
            }
        }

        exact_fused_debug!($name);
    };
}

slot_order_iterator! {
    /// Live objects with their handles, from [`Pool::iter`].
    Iter(&'a T) -> (PoolHandle<T>, &'a T), |pair| pair
}
slot_order_iterator! {
    /// Live objects with their handles, from [`Pool::iter_mut`].
    IterMut(&'a mut T) -> (PoolHandle<T>, &'a mut T), |pair| pair
}
slot_order_iterator! {
    /// Live objects, from [`Pool::values`].
    Values(&'a T) -> &'a T, |(_, object)| object
}
slot_order_iterator! {
    /// Live objects, from [`Pool::values_mut`].
    ValuesMut(&'a mut T) -> &'a mut T, |(_, object)| object
}
slot_order_iterator! {
    /// The handles of live objects, from [`Pool::handles`].
    Handles(&'a T) -> PoolHandle<T>, |(handle, _)| handle
}

// By hand, since the derive would ask for `T: Clone`.
macro_rules! clone_the_walk {
    ($($name:ident),+) => {$(
        impl<T> Clone for $name<'_, T> {
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }
    )+};
}
clone_the_walk!(Iter, Values, Handles, OldestFirst);

/// Live objects with their handles in spawn order, from [`Pool::oldest_first`].
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct OldestFirst<'a, T>(pub(super) OrderWalk<'a, T>);

impl<'a, T> Iterator for OldestFirst<'a, T> {
    type Item = (PoolHandle<T>, &'a T);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.next_oldest()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl<T> DoubleEndedIterator for OldestFirst<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.0.next_newest()
    }
}

exact_fused_debug!(OldestFirst);
