//! The constructors.

macro_rules! create {
    ($pool:ident $(, $factory_bound:ident)*) => {
        /// # Creating a pool
        ///
        /// Each constructor builds `prewarm` objects. It fails if the [`Policy`](crate::Policy) is
        /// bad, asks for `RecycleOldest`, `ordered` or a `stable_id`, the allocator refuses the
        /// storage, or the rules would [lose a starting value](crate::Error::InvalidTemplate).
        impl<T> $pool<T> {
            /// A pool of `T::default()` objects, as [`Pool::new`](crate::Pool::new) makes.
            pub fn new(name: &str, policy: $crate::Policy) -> Result<Self, $crate::Error>
            where
                T: $crate::Poolable + Default,
            {
                let engine = Engine::prewarmed(name, policy, Blueprint::from_default())?;
                Ok(Self { engine })
            }

            /// A pool of clones of `template`, as
            /// [`Pool::from_template`](crate::Pool::from_template) makes.
            pub fn from_template(
                name: &str,
                policy: $crate::Policy,
                template: T,
            ) -> Result<Self, $crate::Error>
            where
                T: $crate::Poolable + Clone,
            {
                let blueprint = Blueprint::from_template(Box::new(template));
                let engine = Engine::prewarmed(name, policy, blueprint)?;
                Ok(Self { engine })
            }

            /// A pool of objects made by `factory`, as [`Pool::from_fn`](crate::Pool::from_fn) makes.
            pub fn from_fn(
                name: &str,
                policy: $crate::Policy,
                factory: impl Fn() -> T $(+ $factory_bound)* + 'static,
            ) -> Result<Self, $crate::Error>
            where
                T: $crate::Poolable,
            {
                let blueprint = Blueprint::from_factory(Box::new(factory) as _);
                let engine = Engine::prewarmed(name, policy, blueprint)?;
                Ok(Self { engine })
            }
        }

        // As for `Pool`. Only the template is ever seen again after a panic without a reset.
        impl<T: core::panic::UnwindSafe> core::panic::UnwindSafe for $pool<T> {}
        impl<T: core::panic::RefUnwindSafe> core::panic::RefUnwindSafe for $pool<T> {}
    };
}
pub(crate) use create;
