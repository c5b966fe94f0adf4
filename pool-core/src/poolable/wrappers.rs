//! The standard types that hold other objects, and pass each call on to them.

use alloc::boxed::Box;
use core::cell::RefCell;
#[cfg(feature = "std")]
use std::sync::{Mutex, PoisonError, RwLock};

use super::Poolable;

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

    fn retained_bytes(this: &mut Self) -> usize {
        size_of_val::<T>(this).saturating_add(T::retained_bytes(this))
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

    fn retained_bytes(this: &mut Self) -> usize {
        this.iter_mut()
            .map(T::retained_bytes)
            .fold(0, usize::saturating_add)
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

    fn retained_bytes(this: &mut Self) -> usize {
        T::retained_bytes(this.get_mut())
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

            fn retained_bytes(this: &mut Self) -> usize {
                T::retained_bytes(ignore_poison(this.get_mut()))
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
