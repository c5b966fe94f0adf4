//! The ways to get a guard.

macro_rules! acquire {
    ($pool:ident, $guard:ident, $owned:ident, $pointer:ident) => {
        /// # Acquiring
        ///
        /// An acquire is O(1), amortised over growth, however many guards are held, and never waits
        /// for one to be dropped. It fails with [`Exhausted`](crate::Exhausted) when all `max`
        /// objects are taken, or the allocator refuses another; the first refusal logs a warning. A pool
        /// that was given no `max`, and is not `Fixed`, has no cap.
        ///
        /// One that builds the pool's first object panics if that would
        /// [lose a starting value](crate::Error::InvalidTemplate).
        ///
        /// For a type with `#[reset(required)]` fields, only the `_from` forms build.
        impl<T: $crate::Poolable> $pool<T> {
            /// Begins a life, which lasts until the guard is dropped.
            #[inline]
            pub fn acquire(&self) -> Result<$guard<'_, T>, $crate::Exhausted> {
                $crate::args::forbid_required_fields!(T, "acquire_from");
                self.lend(|_| {})
            }

            /// Begins a life, and lets `configure` set the object up before
            /// [`on_spawn`](crate::Poolable::on_spawn) runs. A refused acquire does not call
            /// `configure`.
            #[inline]
            pub fn acquire_with(
                &self,
                configure: impl FnOnce(&mut T),
            ) -> Result<$guard<'_, T>, $crate::Exhausted> {
                $crate::args::forbid_required_fields!(T, "acquire_from");
                self.lend(configure)
            }

            /// Begins a life with the values of the `#[reset(required)]` fields, which are set before
            /// [`on_spawn`](crate::Poolable::on_spawn) runs. A refused acquire drops them.
            #[inline]
            pub fn acquire_from<'a>(
                &self,
                args: T::Args<'a>,
            ) -> Result<$guard<'_, T>, $crate::Exhausted>
            where
                T: $crate::SpawnArgs + 'a,
            {
                self.lend(|object| object.set_args(args))
            }

            /// Like [`acquire`](Self::acquire), but the guard keeps the pool alive and borrows nothing.
            ///
            #[doc = concat!("That takes a clone of the `", stringify!($pointer), "`, so prefer")]
            /// `acquire` where the pool outlives the guard anyway.
            ///
            /// The parked objects live as long as the pool, so call [`trim_to(0)`](Self::trim_to) before
            /// you let go of a pool whose guards may linger.
            #[inline]
            pub fn acquire_owned(self: &$pointer<Self>) -> Result<$owned<T>, $crate::Exhausted> {
                $crate::args::forbid_required_fields!(T, "acquire_owned_from");
                self.lend_owned(|_| {})
            }

            /// [`acquire_with`](Self::acquire_with), for an owned guard.
            #[inline]
            pub fn acquire_owned_with(
                self: &$pointer<Self>,
                configure: impl FnOnce(&mut T),
            ) -> Result<$owned<T>, $crate::Exhausted> {
                $crate::args::forbid_required_fields!(T, "acquire_owned_from");
                self.lend_owned(configure)
            }

            /// [`acquire_from`](Self::acquire_from), for an owned guard.
            #[inline]
            pub fn acquire_owned_from<'a>(
                self: &$pointer<Self>,
                args: T::Args<'a>,
            ) -> Result<$owned<T>, $crate::Exhausted>
            where
                T: $crate::SpawnArgs + 'a,
            {
                self.lend_owned(|object| object.set_args(args))
            }

            #[inline]
            fn lend(
                &self,
                configure: impl FnOnce(&mut T),
            ) -> Result<$guard<'_, T>, $crate::Exhausted> {
                Ok($guard::new(self, self.engine.begin_life(configure)?))
            }

            #[inline]
            fn lend_owned(
                self: &$pointer<Self>,
                configure: impl FnOnce(&mut T),
            ) -> Result<$owned<T>, $crate::Exhausted> {
                let node = self.engine.begin_life(configure)?;
                Ok($owned::new($pointer::clone(self), node))
            }
        }
    };
}
pub(crate) use acquire;
