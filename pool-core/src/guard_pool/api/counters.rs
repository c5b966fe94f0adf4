//! What a guard pool reports about itself.

macro_rules! counters {
    ($pool:ident, $cost:literal) => {
        #[doc = concat!("# Counters\n\n", $cost)]
        impl<T> $pool<T> {
            /// The name that errors and the log use.
            #[must_use]
            pub fn name(&self) -> &str {
                &self.engine.name
            }

            /// The policy that the pool was created with.
            pub const fn policy(&self) -> $crate::Policy {
                self.engine.policy
            }

            /// The number of guards held.
            #[must_use]
            pub fn in_use(&self) -> usize {
                self.stats().in_use
            }

            /// The number of free places: the acquires that need no growth. It does not count parked
            /// objects, since a place may be empty.
            #[must_use]
            pub fn free(&self) -> usize {
                self.stats().free
            }

            /// The number of places, in use or free. If an object is detached, discarded or lost to a
            /// panic, its place becomes free, and is filled on demand.
            #[must_use]
            pub fn capacity(&self) -> usize {
                self.engine.store.lock().capacity()
            }

            /// The cap on [`capacity`](Self::capacity): [`MAX_LIMIT`](crate::Policy::MAX_LIMIT) if there is none.
            #[must_use]
            pub const fn max(&self) -> usize {
                self.engine.limits.get_max()
            }

            /// Whether `max` guards are held.
            #[must_use]
            pub fn at_cap(&self) -> bool {
                self.in_use() == self.max()
            }

            /// The number of objects ever built, not counting the template. If it keeps rising under
            /// a steady load, `max_idle` or `max_idle_bytes` is too low, or objects are being
            /// discarded or detached.
            #[must_use]
            pub fn built(&self) -> u64 {
                self.engine.store.lock().built()
            }

            /// All the counters at once. `peak` is never too low, and is exact unless calls on the
            /// pool overlapped.
            #[must_use]
            pub fn stats(&self) -> $crate::Stats {
                self.engine.stats()
            }
        }

        impl<T> core::fmt::Debug for $pool<T> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($pool))
                    .field("name", &self.name())
                    .field("stats", &self.stats())
                    .finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use counters;
