//! `#[reset(nested)]`. The derive chooses among four equal traits by how the field's type is spelt,
//! so that the error offers the fixes that are possible.

use super::{Load, LostValues};
use crate::Poolable;
use crate::poolable::load;

macro_rules! nested_rule {
    ($(#[$error:meta])* $name:ident) => {
        nested_rule!($(#[$error])* $name: reset, before_spawn, on_spawn, on_despawn);
    };
    ($(#[$error:meta])* $name:ident: $($step:ident),+) => {
        $(#[$error])*
        pub trait $name {
            const USES_TEMPLATE: bool;
            const NEEDS_ARGS: bool;
            const HAS_BEFORE_SPAWN: bool;
            const HAS_SKIPPED: bool;
            const KEEPS_STATE: bool;
            $(fn $step(&mut self);)+
            fn reset_from(&mut self, template: &Self);
            fn retained_bytes(this: &mut Self) -> usize;
            fn find_lost(this: &Self, name: &str, lost: &mut LostValues);
            fn begin_loaded<L: Load>(&mut self);
            fn begin_skipped<L: Load>(&mut self, has_own_default: bool);
            fn swap_skipped(&mut self, other: &mut Self);

            /// Resets as a pool would whose objects, and so its template, come from `new`.
            #[inline]
            fn reset_as_new(&mut self, new: impl FnOnce() -> Self)
            where
                Self: Sized,
            {
                if Self::USES_TEMPLATE {
                    self.reset_from(&new());
                } else {
                    self.reset();
                }
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T: Poolable + ?Sized> $name for T {
            const USES_TEMPLATE: bool = <T as Poolable>::USES_TEMPLATE;
            const NEEDS_ARGS: bool = <T as Poolable>::NEEDS_ARGS;
            const HAS_BEFORE_SPAWN: bool = T::__HAS_BEFORE_SPAWN;
            const HAS_SKIPPED: bool = T::__HAS_SKIPPED;
            const KEEPS_STATE: bool = T::__KEEPS_STATE;

            $(#[inline]
            fn $step(&mut self) {
                Poolable::$step(self);
            })+

            #[inline]
            fn reset_from(&mut self, template: &Self) {
                Poolable::reset_from(self, template);
            }

            #[inline]
            fn retained_bytes(this: &mut Self) -> usize {
                Poolable::retained_bytes(this)
            }

            fn find_lost(this: &Self, name: &str, lost: &mut LostValues) {
                lost.add_inside(name, |inside| T::__find_lost(this, inside));
            }

            #[inline]
            fn begin_loaded<L: Load>(&mut self) {
                self.__begin_loaded::<L>();
            }

            #[inline]
            fn begin_skipped<L: Load>(&mut self, has_own_default: bool) {
                load::begin_skipped::<L, T>(self, has_own_default);
            }

            #[inline]
            fn swap_skipped(&mut self, other: &mut Self) {
                self.__swap_skipped(other);
            }
        }
    };
}

nested_rule! {
    #[diagnostic::on_unimplemented(
        message = "`#[reset(nested)]` needs `{Self}` to implement `Poolable`",
        label = "this type has no reset rules of its own",
        note = "if it is your own type, or holds one, put `#[derive(Poolable)]` on that",
        note = "if it is another crate's collection, write `#[reset(clear)]`, which keeps its buffer",
        note = "the features `bytes`, `smallvec`, `indexmap` and `bumpalo` make those crates' collections `Poolable`",
        note = "otherwise give the field another rule: `#[reset]` for its default, or `#[reset(with = function)]`",
        note = "a `PoolVec` or `PoolOption` needs `Poolable` elements: plain values belong in a `Vec` or `Option`",
        note = "a boxed slice needs elements that are `Poolable` and `Default`"
    )]
    NestedRule
}

nested_rule! {
    #[diagnostic::on_unimplemented(
        message = "`#[reset(nested)]` cannot reset `{Self}`: whether it is `Some` would leak into the next life",
        label = "an `Option` has no reset rules",
        note = "make it a `PoolOption`, which starts each life empty and keeps a `Poolable` value for reuse",
        note = "or write `#[reset]` to start as `None`, or `#[reset(with = function)]` to reset it yourself"
    )]
    NestedOption
}

nested_rule! {
    #[diagnostic::on_unimplemented(
        message = "`#[reset(nested)]` runs a type's own reset rules, and `{Self}` has none",
        label = "this type is not `Poolable`",
        note = "write `#[reset]` for its default, `#[reset(VALUE)]` or `#[reset(with = function)]`",
        note = "or `#[keep]`, if it should survive on purpose"
    )]
    NestedStandard
}

nested_rule! {
    #[diagnostic::on_unimplemented(
        message = "`#[reset(nested)]` needs the elements of `{Self}` to implement `Poolable` and `Default`",
        label = "a reset runs each element's rules, and builds any that the last life removed",
        note = "if the elements are of your own type, put `#[derive(Default, Poolable)]` on it",
        note = "otherwise use an array, whose length cannot change, or write `#[reset(template)]` or `#[reset(with = function)]`"
    )]
    NestedSlice
}
