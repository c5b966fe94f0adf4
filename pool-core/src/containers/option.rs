//! An optional value that is reused.

use core::fmt::{self, Debug};
use core::hash::{Hash, Hasher};

use super::elements::Elements;
use crate::args::forbid_required_fields;
use crate::{Poolable, SpawnArgs};

/// An optional value that is reset and reused, buffers and all.
///
/// Setting an `Option<String>` to `None` drops the `String`, so the next life allocates again. A
/// `PoolOption<String>` parks it. Give the field `#[reset(nested)]`, and `max_bytes = N` to bound
/// the memory that it keeps.
///
/// It is a [`PoolVec`](crate::PoolVec) of at most one element, with the same hooks and promises.
/// The value is on the heap, so it needs no `Box`, even as a `PoolOption<Self>`. For a value that
/// owns no memory, a plain `Option` is smaller and faster.
///
/// # Example
///
/// ```
/// use pool_core::PoolOption;
///
/// let mut title = PoolOption::<String>::new();
/// title.insert_with(|title| title.push_str("the Unready"));
/// assert_eq!(title.as_ref().unwrap(), "the Unready");
///
/// title.clear();
/// assert!(title.is_none());
///
/// // The same string again: empty, and with its buffer.
/// let reused = title.insert_with(|_| {});
/// assert!(reused.is_empty() && reused.capacity() >= "the Unready".len());
/// ```
pub struct PoolOption<T>(pub(super) Elements<T>);

impl<T> PoolOption<T> {
    /// No value. It does not allocate.
    #[must_use]
    pub const fn new() -> Self {
        Self(Elements::new())
    }

    /// The live value, if there is one.
    #[inline]
    #[must_use]
    pub fn as_ref(&self) -> Option<&T> {
        self.0.live().first()
    }

    /// The live value, if there is one.
    #[inline]
    #[must_use]
    pub fn as_mut(&mut self) -> Option<&mut T> {
        self.0.live_mut().first_mut()
    }

    /// Whether there is a live value.
    #[inline]
    #[must_use]
    pub fn is_some(&self) -> bool {
        self.as_ref().is_some()
    }

    /// Whether there is no live value.
    #[inline]
    #[must_use]
    pub fn is_none(&self) -> bool {
        !self.is_some()
    }

    /// 1 if it holds a value, live or parked, and otherwise 0.
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.0.built()
    }
}

impl<T: Poolable> PoolOption<T> {
    /// Ends the life that is there, if any, and begins one that `configure` sets up before its
    /// `on_spawn`.
    ///
    /// It does not build if `T` has required fields: use [`insert_from`](Self::insert_from).
    #[inline]
    pub fn insert_with(&mut self, configure: impl FnOnce(&mut T)) -> &mut T
    where
        T: Default,
    {
        forbid_required_fields!(T, "insert_from");
        self.clear();
        self.0.spawn(configure)
    }

    /// Ends the life that is there, if any, and begins one that is given its required fields
    /// before its `on_spawn`.
    #[inline]
    pub fn insert_from<'a>(&mut self, args: T::Args<'a>) -> &mut T
    where
        T: SpawnArgs + Default + 'a,
    {
        self.clear();
        self.0.spawn(|value| value.set_args(args))
    }

    /// The live value. If there is none, it first begins one that `configure` sets up before its
    /// `on_spawn`.
    ///
    /// It does not build if `T` has required fields: use [`insert_from`](Self::insert_from).
    #[inline]
    pub fn get_or_insert_with(&mut self, configure: impl FnOnce(&mut T)) -> &mut T
    where
        T: Default,
    {
        forbid_required_fields!(T, "insert_from");
        if self.is_some() {
            &mut self.0.live_mut()[0]
        } else {
            self.0.spawn(configure)
        }
    }

    /// Ends the life that is there, if any.
    #[inline]
    pub fn clear(&mut self) {
        self.0.pop();
    }
}

impl<T: Debug> Debug for PoolOption<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().fmt(f)
    }
}

impl<T: Hash> Hash for PoolOption<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_ref().hash(state);
    }
}
