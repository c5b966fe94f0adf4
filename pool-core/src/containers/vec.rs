//! A list that reuses its elements.

use core::fmt::{self, Debug};
use core::hash::{Hash, Hasher};
use core::ops::{Deref, DerefMut};
use core::slice;

use super::elements::Elements;
use crate::args::forbid_required_fields;
use crate::{Poolable, SpawnArgs};

/// A list whose elements are reset and reused, buffers and all.
///
/// Clearing a `Vec<Buff>` drops each `Buff`, so the next life allocates their buffers again. A
/// `PoolVec<Buff>` parks them. It dereferences to a slice of the live elements, and nothing
/// reaches a parked one: not `Debug`, `Clone`, comparison, hashing or serde.
///
/// Give the field `#[reset(nested)]`, or `#[reset(nested, max_bytes = N)]` to bound the memory that
/// it keeps. (`max_capacity` counts only the elements, whatever each holds.) A type may hold a
/// `PoolVec<Self>`. Only `nested` and `clear` pass an owner's hooks on to the elements.
///
/// It can also be [a game's whole store](crate::manual::games#when-nothing-needs-a-handle).
///
/// # An element's life
///
/// It is that of an object in a pool of `T::default()`: built once and reset, then
/// [`before_spawn`](Poolable::before_spawn) → configured →
/// [`on_spawn`](Poolable::on_spawn) → live → [`on_despawn`](Poolable::on_despawn) → reset →
/// parked. A life ends when the element is removed, or when its owner's life ends. Dropping,
/// overwriting, cloning and deserialising the list run no hook:
/// [`on_spawn_loaded`](Poolable::on_spawn_loaded) begins the lives of elements that came that way.
///
/// An element whose configuring or hook panics is reset and dropped, and one whose reset panics is
/// dropped. The others stay as they were, except that `on_spawn_loaded` also drops those that it had
/// not reached. If it is the owner's own set-up that panics, its elements get no `on_despawn`.
///
/// # Example
///
/// ```
/// use pool_core::{PoolVec, Poolable};
///
/// #[derive(Default, Poolable)]
/// struct Buff {
///     #[reset] label: String,
///     #[reset = 60] frames_left: u32,
/// }
///
/// let mut buffs = PoolVec::<Buff>::new();
/// buffs.push_with(|buff| buff.label.push_str("haste"));
/// buffs[0].frames_left = 0;
/// buffs.retain_mut(|buff| buff.frames_left > 0);
///
/// // The same object again: as good as new, and with its buffer.
/// let buff = buffs.push_with(|_| {});
/// assert_eq!((buff.label.as_str(), buff.frames_left), ("", 60));
/// assert!(buff.label.capacity() >= "haste".len());
/// ```
pub struct PoolVec<T>(pub(super) Elements<T>);

impl<T> PoolVec<T> {
    /// An empty list. It does not allocate.
    #[must_use]
    pub const fn new() -> Self {
        Self(Elements::new())
    }

    /// The number of elements built, live and parked. A push builds one only if all are live.
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.0.built()
    }

    /// Drops parked elements until [`capacity`](Self::capacity) is at most `capacity`, or none is
    /// left. This is what `#[reset(clear, shrink_to = N)]` calls.
    pub fn shrink_to(&mut self, capacity: usize) {
        self.0.shrink_to(capacity);
    }
}

impl<T: Poolable> PoolVec<T> {
    /// Appends a freshly reset element, which `configure` sets up before its `on_spawn`.
    ///
    /// It does not build if `T` has required fields: use [`push_from`](Self::push_from).
    #[inline]
    pub fn push_with(&mut self, configure: impl FnOnce(&mut T)) -> &mut T
    where
        T: Default,
    {
        forbid_required_fields!(T, "push_from");
        self.0.spawn(configure)
    }

    /// Appends a freshly reset element, which is given its required fields before its `on_spawn`.
    #[inline]
    pub fn push_from<'a>(&mut self, args: T::Args<'a>) -> &mut T
    where
        T: SpawnArgs + Default + 'a,
    {
        self.0.spawn(|element| element.set_args(args))
    }

    /// Builds elements now until `n` are parked, so that the next `n` pushes build none.
    pub fn reserve(&mut self, n: usize)
    where
        T: Default,
    {
        self.0.reserve(n);
    }

    /// Ends the last element's life. Returns whether there was one.
    #[inline]
    pub fn pop(&mut self) -> bool {
        self.0.pop()
    }

    /// Ends the life at `index`, and shifts the later elements down. O(n).
    ///
    /// # Panics
    ///
    /// If `index` is not below `len()`.
    #[track_caller]
    pub fn remove(&mut self, index: usize) {
        self.live_from(index).rotate_left(1);
        self.pop();
    }

    /// Ends the life at `index`, and moves the last element into its place. O(1).
    ///
    /// # Panics
    ///
    /// If `index` is not below `len()`.
    #[track_caller]
    pub fn swap_remove(&mut self, index: usize) {
        let tail = self.live_from(index);
        tail.swap(0, tail.len() - 1);
        self.pop();
    }

    /// Visits each element in order, and ends the lives for which `keep` returns `false`. The rest
    /// keep their order. If `keep` panics, the element that it was visiting stays.
    #[inline]
    pub fn retain_mut(&mut self, keep: impl FnMut(&mut T) -> bool) {
        self.0.retain_from(0, keep);
    }

    /// Like [`retain_mut`](Self::retain_mut), for a `keep` that only reads.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        self.retain_mut(|element| keep(element));
    }

    /// Ends, in order, the lives of all but the first `len` elements.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.0.retain_from(len, |_| false);
    }

    /// Ends every element's life, in order.
    #[inline]
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    #[track_caller]
    fn live_from(&mut self, index: usize) -> &mut [T] {
        let len = self.len();
        assert!(
            index < len,
            "cannot remove index {index} from a `PoolVec` of length {len}"
        );
        &mut self[index..]
    }
}

impl<T> Deref for PoolVec<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        self.0.live()
    }
}

impl<T> DerefMut for PoolVec<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        self.0.live_mut()
    }
}

impl<T> AsRef<[T]> for PoolVec<T> {
    #[inline]
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T> AsMut<[T]> for PoolVec<T> {
    #[inline]
    fn as_mut(&mut self) -> &mut [T] {
        self
    }
}

impl<'a, T> IntoIterator for &'a PoolVec<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut PoolVec<T> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl<T: Debug> Debug for PoolVec<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.live().fmt(f)
    }
}

impl<T: Hash> Hash for PoolVec<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.live().hash(state);
    }
}
