//! The trait that pooled objects implement, and its standard implementations.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;
#[cfg(feature = "std")]
use std::{
    collections::{HashMap, HashSet},
    ffi::OsString,
    path::PathBuf,
    sync::{Mutex, PoisonError, RwLock},
};

/// An object that can be made as good as new, so that a pool may hand it out again.
///
/// Derive it: the derive demands a rule on every field, so none can be forgotten.
///
/// An object is built once, reset, then lives many times, and is dropped once. Each life is:
/// configure closure → [`on_spawn`](Self::on_spawn) → live → [`on_despawn`](Self::on_despawn) →
/// reset → parked. Because a new object is reset too, its first life starts like its thousandth.
///
/// # Standard types
///
/// | Types | A reset |
/// | --- | --- |
/// | `String`, `PathBuf`, `OsString`, `Vec`, `VecDeque`, `BinaryHeap`, `HashMap`, `HashSet` | Clears it, and keeps its allocation |
/// | `BTreeMap`, `BTreeSet`, `LinkedList` | Clears it, which frees its nodes: each life allocates again |
/// | `Box<T>`, `[T; N]`, `[T]`, tuples of up to 8, `RefCell<T>` | Resets each part, and the hooks reach them too |
/// | `Mutex<T>`, `RwLock<T>` | The same, and clears poison. Only a template is ever locked |
///
/// Clearing drops the elements, with their buffers and without their hooks; a
/// [`PoolVec`](crate::PoolVec) reuses them. A slice keeps its length. `Option<T>` is not
/// `Poolable`, since whether it is `Some` would leak into the next life: use a
/// [`PoolOption`](crate::PoolOption).
///
/// # Trait objects
///
/// There is no `dyn Poolable`, so with `trait Brain: Poolable`, `dyn Brain` does not compile: rustc
/// blames `USES_TEMPLATE`. A pool reuses an object as the type that it is, so do one of these:
///
/// - Make the kinds variants of an enum with `#[poolable(keep_variant)]`, and give each kind's pool a
///   template or factory. One function still updates them all.
/// - Give each kind a type and a pool. Let `Brain` not extend `Poolable`, and borrow the objects as
///   `&mut dyn Brain`.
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
    note = "if it is your own struct or enum, put `#[derive(Poolable)]` on it, and a rule on each field",
    note = "if it is another crate's type, pool a struct of your own that holds it",
    note = "if it is a factory's `Result` or `Option`, return the object itself: a factory cannot fail"
)]
pub trait Poolable {
    /// Whether a pool resets with [`reset_from`](Self::reset_from) and not [`reset`](Self::reset).
    const USES_TEMPLATE: bool = false; // For `dyn`, see "Trait objects" in this trait's docs.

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

    /// Runs in place of [`on_spawn`](Self::on_spawn) when a life begins with contents that arrived
    /// whole, by a restore, a clone or serde. It also reaches each element of the object's
    /// containers, at any depth, before their owner.
    ///
    /// The derive forwards it to `nested` and `clear` fields, and so do the containers and the standard
    /// wrappers to what they hold. An implementation written by hand that holds a container must too.
    /// It calls `on_spawn` by default, so `on_spawn` must not call it.
    fn on_spawn_loaded(&mut self) {
        self.on_spawn();
    }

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
reset_by_clearing!(HashSet<T, S>, HashMap<K, V, S>, OsString, PathBuf);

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

    fn on_spawn_loaded(&mut self) {
        T::on_spawn_loaded(self);
    }

    fn on_despawn(&mut self) {
        T::on_despawn(self);
    }
}

impl<T: Poolable, const N: usize> Poolable for [T; N] {
    const USES_TEMPLATE: bool = T::USES_TEMPLATE;
    const NEEDS_ARGS: bool = T::NEEDS_ARGS;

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

    fn on_spawn_loaded(&mut self) {
        self.iter_mut().for_each(T::on_spawn_loaded);
    }

    fn on_despawn(&mut self) {
        self.iter_mut().for_each(T::on_despawn);
    }
}

/// An element past the end of the template's slice is reset without a template.
impl<T: Poolable> Poolable for [T] {
    // Asking `T` would be a cycle for types that hold boxed slices of each other.
    const USES_TEMPLATE: bool = true;
    const NEEDS_ARGS: bool = T::NEEDS_ARGS;

    fn reset(&mut self) {
        self.iter_mut().for_each(T::reset);
    }

    fn reset_from(&mut self, template: &Self) {
        for (index, element) in self.iter_mut().enumerate() {
            match template.get(index) {
                Some(template) if T::USES_TEMPLATE => element.reset_from(template),
                _ => element.reset(),
            }
        }
    }

    fn on_spawn(&mut self) {
        self.iter_mut().for_each(T::on_spawn);
    }

    fn on_spawn_loaded(&mut self) {
        self.iter_mut().for_each(T::on_spawn_loaded);
    }

    fn on_despawn(&mut self) {
        self.iter_mut().for_each(T::on_despawn);
    }
}

macro_rules! reset_each_part {
    ($(($($part:ident $index:tt),+))+) => {$(
        // Or the tuples would crowd out every other type in rustc's list of implementations.
        #[diagnostic::do_not_recommend]
        impl<$($part: Poolable),+> Poolable for ($($part,)+) {
            const USES_TEMPLATE: bool = $($part::USES_TEMPLATE)||+;
            const NEEDS_ARGS: bool = $($part::NEEDS_ARGS)||+;

            fn reset(&mut self) {
                $(self.$index.reset();)+
            }

            fn reset_from(&mut self, template: &Self) {
                $(self.$index.reset_from(&template.$index);)+
            }

            fn on_spawn(&mut self) {
                $(self.$index.on_spawn();)+
            }

            fn on_spawn_loaded(&mut self) {
                $(self.$index.on_spawn_loaded();)+
            }

            fn on_despawn(&mut self) {
                $(self.$index.on_despawn();)+
            }
        }
    )+};
}

reset_each_part! {
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}

impl<T: Poolable + ?Sized> Poolable for RefCell<T> {
    const USES_TEMPLATE: bool = T::USES_TEMPLATE;
    const NEEDS_ARGS: bool = T::NEEDS_ARGS;

    fn reset(&mut self) {
        self.get_mut().reset();
    }

    fn reset_from(&mut self, template: &Self) {
        if T::USES_TEMPLATE {
            self.get_mut().reset_from(&template.borrow());
        } else {
            self.reset();
        }
    }

    fn on_spawn(&mut self) {
        self.get_mut().on_spawn();
    }

    fn on_spawn_loaded(&mut self) {
        self.get_mut().on_spawn_loaded();
    }

    fn on_despawn(&mut self) {
        self.get_mut().on_despawn();
    }
}

#[cfg(feature = "std")]
macro_rules! reset_through_lock {
    ($($lock:ident::$read:ident),+) => {$(
        impl<T: Poolable + ?Sized> Poolable for $lock<T> {
            const USES_TEMPLATE: bool = T::USES_TEMPLATE;
            const NEEDS_ARGS: bool = T::NEEDS_ARGS;

            fn reset(&mut self) {
                ignore_poison(self.get_mut()).reset();
                self.clear_poison();
            }

            fn reset_from(&mut self, template: &Self) {
                if T::USES_TEMPLATE {
                    let template = ignore_poison(template.$read());
                    ignore_poison(self.get_mut()).reset_from(&template);
                    self.clear_poison();
                } else {
                    self.reset();
                }
            }

            fn on_spawn(&mut self) {
                ignore_poison(self.get_mut()).on_spawn();
            }

            fn on_spawn_loaded(&mut self) {
                ignore_poison(self.get_mut()).on_spawn_loaded();
            }

            fn on_despawn(&mut self) {
                ignore_poison(self.get_mut()).on_despawn();
            }
        }
    )+};
}

#[cfg(feature = "std")]
reset_through_lock!(Mutex::lock, RwLock::read);

/// A life that panicked with the lock held must still end, and its reset repairs the value.
#[cfg(feature = "std")]
fn ignore_poison<G>(result: Result<G, PoisonError<G>>) -> G {
    result.unwrap_or_else(PoisonError::into_inner)
}
