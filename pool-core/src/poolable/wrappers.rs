//! The standard types that hold other objects, and pass each call on to them.

use alloc::boxed::Box;
use core::cell::RefCell;
use core::convert::identity;
use core::iter::zip;
use core::mem;
#[cfg(feature = "std")]
use std::{
    io::Cursor,
    sync::{Mutex, PoisonError, RwLock},
};

use super::load::{Load, Unseen};
use super::{LostValues, Poolable};
use crate::life;

/// Writes the hooks, to run on each object that the `$parts` yield.
macro_rules! forward_hooks {
    ($this:ident => $($parts:expr),+) => {
        fn before_spawn(&mut $this) {
            $($parts.into_iter().for_each(Poolable::before_spawn);)+
        }

        fn on_spawn(&mut $this) {
            $($parts.into_iter().for_each(Poolable::on_spawn);)+
        }

        fn on_spawn_loaded(&mut $this) {
            $this.__begin_loaded::<Unseen>();
        }

        fn __begin_loaded<L: Load>(&mut $this) {
            $($parts.into_iter().for_each(Poolable::__begin_loaded::<L>);)+
        }

        fn on_despawn(&mut $this) {
            $($parts.into_iter().for_each(Poolable::on_despawn);)+
        }
    };
}

/// Writes the constants, each true if it is for any of the `$part`s.
macro_rules! forward_constants {
    ($($part:ident),+) => {
        const USES_TEMPLATE: bool = $($part::USES_TEMPLATE)||+;
        const NEEDS_ARGS: bool = $($part::NEEDS_ARGS)||+;
        const __HAS_BEFORE_SPAWN: bool = $($part::__HAS_BEFORE_SPAWN)||+;
        const __HAS_SKIPPED: bool = $($part::__HAS_SKIPPED)||+;
        const __KEEPS_STATE: bool = $($part::__KEEPS_STATE)||+;
    };
}

impl<T: Poolable + ?Sized> Poolable for Box<T> {
    forward_constants!(T);

    fn reset(&mut self) {
        T::reset(self);
    }

    fn reset_from(&mut self, template: &Self) {
        T::__reset_boxed(self, template);
    }

    forward_hooks!(self => Some(&mut **self));

    fn retained_bytes(this: &mut Self) -> usize {
        size_of_val::<T>(this).saturating_add(T::retained_bytes(this))
    }

    fn __find_lost(this: &Self, lost: &mut LostValues) {
        T::__find_lost(this, lost);
    }

    fn __swap_skipped(&mut self, other: &mut Self) {
        T::__swap_skipped(self, other);
    }
}

impl<T: Poolable, const N: usize> Poolable for [T; N] {
    forward_constants!(T);

    fn reset(&mut self) {
        self.iter_mut().for_each(T::reset);
    }

    fn reset_from(&mut self, template: &Self) {
        for (element, template) in self.iter_mut().zip(template) {
            element.reset_from(template);
        }
    }

    forward_hooks!(self => self);

    fn retained_bytes(this: &mut Self) -> usize {
        bytes_of_each(this)
    }

    fn __find_lost(this: &Self, lost: &mut LostValues) {
        this.iter().for_each(|each| T::__find_lost(each, lost));
    }

    fn __swap_skipped(&mut self, other: &mut Self) {
        zip(self, other).for_each(|(ours, theirs)| ours.__swap_skipped(theirs));
    }
}

/// An element past the end of the template's slice is reset without a template. A boxed slice then
/// drops it, and fills up with defaults if it is shorter than the template.
impl<T: Poolable + Default> Poolable for [T] {
    // For its length, whatever `T` needs.
    const USES_TEMPLATE: bool = true;
    const NEEDS_ARGS: bool = T::NEEDS_ARGS;
    // To ask `T` would be a cycle, if it holds this slice.
    const __HAS_SKIPPED: bool = true;

    fn reset(&mut self) {
        self.iter_mut().for_each(T::reset);
    }

    fn reset_from(&mut self, template: &Self) {
        for (index, element) in self.iter_mut().enumerate() {
            life::reset(element, template.get(index));
        }
    }

    forward_hooks!(self => self);

    fn retained_bytes(this: &mut Self) -> usize {
        bytes_of_each(this)
    }

    fn __find_lost(this: &Self, lost: &mut LostValues) {
        this.iter().for_each(|each| T::__find_lost(each, lost));
    }

    fn __swap_skipped(&mut self, other: &mut Self) {
        zip(self, other).for_each(|(ours, theirs)| ours.__swap_skipped(theirs));
    }

    fn __reset_boxed(this: &mut Box<Self>, template: &Self) {
        if this.len() < template.len() {
            resize(this, template.len());
        }
        // The surplus too, so that a rule which wipes a secret runs before it is dropped.
        Self::reset_from(this, template);
        if this.len() > template.len() {
            resize(this, template.len());
        }
    }
}

fn bytes_of_each<T: Poolable>(elements: &mut [T]) -> usize {
    let each = elements.iter_mut().map(T::retained_bytes);
    each.fold(0, usize::saturating_add)
}

#[cold]
fn resize<T: Default>(slice: &mut Box<[T]>, len: usize) {
    let mut elements = mem::take(slice).into_vec();
    elements.reserve_exact(len.saturating_sub(elements.len()));
    elements.resize_with(len, T::default);
    *slice = elements.into_boxed_slice();
}

#[cfg(feature = "std")]
impl<T: Poolable> Poolable for Cursor<T> {
    forward_constants!(T);

    fn reset(&mut self) {
        self.set_position(0);
        self.get_mut().reset();
    }

    fn reset_from(&mut self, template: &Self) {
        self.set_position(0);
        self.get_mut().reset_from(template.get_ref());
    }

    forward_hooks!(self => Some(self.get_mut()));

    fn retained_bytes(this: &mut Self) -> usize {
        T::retained_bytes(this.get_mut())
    }

    fn __find_lost(this: &Self, lost: &mut LostValues) {
        T::__find_lost(this.get_ref(), lost);
    }

    fn __swap_skipped(&mut self, other: &mut Self) {
        self.get_mut().__swap_skipped(other.get_mut());
    }
}

macro_rules! reset_each_part {
    ($(($($part:ident $index:tt),+))+) => {$(
        // Or the tuples would crowd out every other type in rustc's list of implementations.
        #[diagnostic::do_not_recommend]
        impl<$($part: Poolable),+> Poolable for ($($part,)+) {
            forward_constants!($($part),+);

            fn reset(&mut self) {
                $(self.$index.reset();)+
            }

            fn reset_from(&mut self, template: &Self) {
                $(self.$index.reset_from(&template.$index);)+
            }

            forward_hooks!(self => $(Some(&mut self.$index)),+);

            fn retained_bytes(this: &mut Self) -> usize {
                0_usize $(.saturating_add($part::retained_bytes(&mut this.$index)))+
            }

            fn __find_lost(this: &Self, lost: &mut LostValues) {
                $($part::__find_lost(&this.$index, lost);)+
            }

            fn __swap_skipped(&mut self, other: &mut Self) {
                $(self.$index.__swap_skipped(&mut other.$index);)+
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

/// For a cell whose contents `$open` takes from the results of `get_mut` and `$read`.
macro_rules! reset_through_cell {
    ($cell:ident, $read:ident, $open:ident $(, $after_reset:ident)?) => {
        impl<T: Poolable + ?Sized> Poolable for $cell<T> {
            forward_constants!(T);

            fn reset(&mut self) {
                $open(self.get_mut()).reset();
                $(self.$after_reset();)?
            }

            fn reset_from(&mut self, template: &Self) {
                if !T::USES_TEMPLATE {
                    return self.reset();
                }
                let template = $open(template.$read());
                $open(self.get_mut()).reset_from(&template);
                $(self.$after_reset();)?
            }

            forward_hooks!(self => Some($open(self.get_mut())));

            fn retained_bytes(this: &mut Self) -> usize {
                T::retained_bytes($open(this.get_mut()))
            }

            fn __find_lost(this: &Self, lost: &mut LostValues) {
                let contents = $open(this.$read());
                T::__find_lost(&contents, lost);
            }

            fn __swap_skipped(&mut self, other: &mut Self) {
                $open(self.get_mut()).__swap_skipped($open(other.get_mut()));
            }
        }
    };
}

reset_through_cell!(RefCell, borrow, identity);
#[cfg(feature = "std")]
reset_through_cell!(Mutex, lock, ignore_poison, clear_poison);
#[cfg(feature = "std")]
reset_through_cell!(RwLock, read, ignore_poison, clear_poison);

/// A life that panicked with the lock held must still end, and its reset repairs the value.
#[cfg(feature = "std")]
fn ignore_poison<G>(result: Result<G, PoisonError<G>>) -> G {
    result.unwrap_or_else(PoisonError::into_inner)
}
