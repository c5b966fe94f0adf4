//! The standard types that hold other objects, and pass each call on to them.

use alloc::boxed::Box;
use core::cell::RefCell;
use core::convert::identity;
#[cfg(feature = "std")]
use std::sync::{Mutex, PoisonError, RwLock};

use super::Poolable;
use crate::life;

/// Writes the hooks, to run on each object that the `$parts` yield.
macro_rules! forward_hooks {
    ($this:ident => $($parts:expr),+) => {
        fn on_spawn(&mut $this) {
            $($parts.into_iter().for_each(Poolable::on_spawn);)+
        }

        fn on_spawn_loaded(&mut $this) {
            $($parts.into_iter().for_each(Poolable::on_spawn_loaded);)+
        }

        fn on_despawn(&mut $this) {
            $($parts.into_iter().for_each(Poolable::on_despawn);)+
        }
    };
}

impl<T: Poolable + ?Sized> Poolable for Box<T> {
    const USES_TEMPLATE: bool = T::USES_TEMPLATE;
    const NEEDS_ARGS: bool = T::NEEDS_ARGS;

    fn reset(&mut self) {
        T::reset(self);
    }

    fn reset_from(&mut self, template: &Self) {
        T::reset_from(self, template);
    }

    forward_hooks!(self => Some(&mut **self));

    fn retained_bytes(this: &mut Self) -> usize {
        size_of_val::<T>(this).saturating_add(T::retained_bytes(this))
    }
}

impl<T: Poolable, const N: usize> Poolable for [T; N] {
    const USES_TEMPLATE: bool = T::USES_TEMPLATE;
    const NEEDS_ARGS: bool = T::NEEDS_ARGS;

    fn reset(&mut self) {
        <[T]>::reset(self);
    }

    fn reset_from(&mut self, template: &Self) {
        for (element, template) in self.iter_mut().zip(template) {
            element.reset_from(template);
        }
    }

    forward_hooks!(self => self);

    fn retained_bytes(this: &mut Self) -> usize {
        <[T]>::retained_bytes(this)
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
            life::reset(element, template.get(index));
        }
    }

    forward_hooks!(self => self);

    fn retained_bytes(this: &mut Self) -> usize {
        let each = this.iter_mut().map(T::retained_bytes);
        each.fold(0, usize::saturating_add)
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

            forward_hooks!(self => $(Some(&mut self.$index)),+);

            fn retained_bytes(this: &mut Self) -> usize {
                0_usize $(.saturating_add($part::retained_bytes(&mut this.$index)))+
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
            const USES_TEMPLATE: bool = T::USES_TEMPLATE;
            const NEEDS_ARGS: bool = T::NEEDS_ARGS;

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
