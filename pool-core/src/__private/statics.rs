//! What the `static` and `thread_local` forms of `pool!` need.

#[cfg(feature = "std")]
pub use self::with_std::*;

#[cfg(feature = "std")]
mod with_std {
    use alloc::sync::Arc;
    use std::thread::LocalKey;
    pub use std::thread_local;

    pub use crate::local::ThreadSlot;
    use crate::unbuilt::{UnbuiltLocal, UnbuiltSync};
    pub use crate::{StaticPool, ThreadLocalPool};

    pub const fn static_pool<T>(describe: fn() -> UnbuiltSync<T>) -> StaticPool<T> {
        StaticPool::new(describe)
    }

    pub const fn thread_local_pool<T>(
        slot: &'static LocalKey<ThreadSlot<T>>,
        name: fn() -> Arc<str>,
        describe: fn(&str) -> UnbuiltLocal<T>,
    ) -> ThreadLocalPool<T> {
        ThreadLocalPool::new(slot, name, describe)
    }

    /// Gives the `name` option the type that it has in the other forms.
    pub fn pool_name(name: &str) -> Arc<str> {
        name.into()
    }
}

#[cfg(feature = "std")]
#[doc(hidden)]
#[macro_export]
macro_rules! __require_std {
    ($($item:tt)*) => { $($item)* };
}

#[cfg(not(feature = "std"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __require_std {
    ($($item:tt)*) => {
        ::core::compile_error!(
            "a `static` or `thread_local` pool needs the `std` feature of `pool-core`\n\
             help: enable that feature\n\
             help: or remove that word to declare a pool type, or make a pool with `LocalPool::new`"
        );
    };
}

pub use __require_std as require_std;
