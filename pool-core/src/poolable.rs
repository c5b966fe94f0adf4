//! The trait that pooled objects implement, and its standard implementations.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;

/// An object that can be made as good as new, so that a pool may hand it out again.
///
/// Derive it: the derive demands a rule on every field, so none can be forgotten.
///
/// An object is built once, reset, then lives many times, and is dropped once. Each life is:
/// configure closure → [`on_spawn`](Self::on_spawn) → live → [`on_despawn`](Self::on_despawn) →
/// reset → parked. Because a new object is reset too, its first life starts like its thousandth.
///
/// `String` and the standard collections implement it by clearing, and `Box<T>` and `[T; N]` by
/// forwarding. `Option<T>` does not: whether it is `Some` would leak into the next life.
///
/// # Example
///
/// By hand, destructure `self`, so that a new field still stops the build:
///
/// ```
/// use pool_core::Poolable;
///
/// struct Cursor {
///     line: u32,
///     text: String,
/// }
///
/// impl Poolable for Cursor {
///     fn reset(&mut self) {
///         let Self { line, text } = self;
///         *line = 1;
///         text.clear();
///     }
/// }
///
/// let mut cursor = Cursor { line: 9, text: "old".into() };
/// cursor.reset();
/// assert_eq!((cursor.line, cursor.text.as_str()), (1, ""));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be pooled: it does not implement `Poolable`",
    label = "nothing says how to reset this type",
    note = "put `#[derive(Poolable)]` on the struct, and `#[reset]` or `#[keep]` on each field",
    note = "for an enum or another crate's type, derive it on a struct that holds the value"
)]
pub trait Poolable {
    /// Whether a pool resets with [`reset_from`](Self::reset_from) and not [`reset`](Self::reset).
    const USES_TEMPLATE: bool = false;

    /// Whether each life must be given [arguments](crate::SpawnArgs). If so, only `spawn_from` and
    /// the other `_from` methods build. A hand-written wrapper should forward it.
    const NEEDS_ARGS: bool = false;

    /// Removes every trace of the last life, keeping allocations where it can.
    fn reset(&mut self);

    /// Like [`reset`](Self::reset), but may take values from the pool's template.
    fn reset_from(&mut self, template: &Self) {
        let _ = template;
        self.reset();
    }

    /// Runs when a life begins, after the configure closure.
    fn on_spawn(&mut self) {}

    /// Runs when a life ends, before the reset, with the object's state still intact.
    fn on_despawn(&mut self) {}
}

macro_rules! reset_by_clearing {
    ($($collection:ident $(<$($parameter:ident),+>)?),+) => {$(
        impl $(<$($parameter),+>)? Poolable for $collection $(<$($parameter),+>)? {
            #[inline]
            fn reset(&mut self) {
                self.clear();
            }
        }
    )+};
}

reset_by_clearing!(
    String,
    Vec<T>,
    VecDeque<T>,
    LinkedList<T>,
    BinaryHeap<T>,
    BTreeSet<T>,
    BTreeMap<K, V>
);

#[cfg(feature = "std")]
use std::collections::{HashMap, HashSet};
#[cfg(feature = "std")]
reset_by_clearing!(HashSet<T, S>, HashMap<K, V, S>);

impl<T: Poolable + ?Sized> Poolable for Box<T> {
    const USES_TEMPLATE: bool = T::USES_TEMPLATE;
    const NEEDS_ARGS: bool = T::NEEDS_ARGS;

    fn reset(&mut self) {
        T::reset(self);
    }

    fn reset_from(&mut self, template: &Self) {
        T::reset_from(self, template);
    }

    fn on_spawn(&mut self) {
        T::on_spawn(self);
    }

    fn on_despawn(&mut self) {
        T::on_despawn(self);
    }
}

impl<T: Poolable, const N: usize> Poolable for [T; N] {
    const USES_TEMPLATE: bool = T::USES_TEMPLATE;

    fn reset(&mut self) {
        self.iter_mut().for_each(T::reset);
    }

    fn reset_from(&mut self, template: &Self) {
        for (element, template) in self.iter_mut().zip(template) {
            element.reset_from(template);
        }
    }

    fn on_spawn(&mut self) {
        self.iter_mut().for_each(T::on_spawn);
    }

    fn on_despawn(&mut self) {
        self.iter_mut().for_each(T::on_despawn);
    }
}
