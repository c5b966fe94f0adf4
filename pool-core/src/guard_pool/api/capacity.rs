//! `reserve`, `trim` and `trim_to`.

macro_rules! capacity {
    ($pool:ident) => {
        /// # Managing parked objects
        ///
        /// While it builds or drops an object, each of these counts as one of `max`. So where a
        /// semaphore of `max` permits guards the pool, it must hold a permit too. `max_idle` and
        /// `max_idle_bytes` need no such care: they act within a guard's drop.
        impl<T: $crate::Poolable> $pool<T> {
            /// Builds objects now until `count` are parked, or until the pool holds `max`, whatever
            /// `max_idle` is. O(objects built), amortised.
            ///
            /// # Errors
            ///
            /// If the allocator refuses the storage. The objects built until then stay in the pool.
            pub fn reserve(&self, count: usize) -> Result<(), $crate::Error> {
                self.engine.reserve(count)
            }

            /// Drops parked objects, wherever they were parked, until the capacity is `prewarm`.
            /// Returns how many it dropped. O(objects dropped), amortised.
            ///
            /// With [`max_idle`](crate::Policy::max_idle), a pool shrinks without being asked.
            ///
            /// # Example
            ///
            /// ```
            #[doc = concat!(" use pool_core::{Policy, ", stringify!($pool), "};")]
            ///
            /// let policy = Policy::new().prewarm(4);
            #[doc = concat!(" let buffers = ", stringify!($pool), "::<Vec<u8>>::new(\"buffers\", policy)?;")]
            /// buffers.reserve(100)?;
            /// assert_eq!(buffers.trim(), 96);
            /// # Ok::<(), pool_core::Error>(())
            /// ```
            pub fn trim(&self) -> usize {
                self.trim_to(self.engine.policy.get_prewarm())
            }

            /// Like [`trim`](Self::trim), but down to `capacity`, which may be below `prewarm`. A
            /// [`Fixed`](crate::Growth::Fixed) pool keeps all its objects.
            pub fn trim_to(&self, capacity: usize) -> usize {
                self.engine.trim_to(capacity)
            }
        }
    };
}
pub(crate) use capacity;
