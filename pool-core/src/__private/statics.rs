//! What the `static` and `thread_local` forms of `pool!` need.

#[cfg(feature = "std")]
pub use self::with_std::*;

#[cfg(feature = "std")]
mod with_std {
    use alloc::sync::Arc;
    use std::sync::OnceLock;
    use std::thread::LocalKey;
    pub use std::thread_local;

    use crate::Policy;
    use crate::blueprint::{Blueprint, LocalBlueprint};
    pub use crate::guard_pool::local::ThreadSlot;
    pub use crate::{StaticPool, ThreadLocalPool};

    pub const fn static_pool<T>(
        policy: Policy,
        name: fn() -> Arc<str>,
        blueprint: fn() -> Blueprint<T>,
    ) -> StaticPool<T> {
        let pool = OnceLock::new();
        StaticPool {
            pool,
            policy,
            name,
            blueprint,
        }
    }

    pub const fn thread_local_pool<T>(
        slot: &'static LocalKey<ThreadSlot<T>>,
        policy: Policy,
        name: fn() -> Arc<str>,
        blueprint: fn() -> LocalBlueprint<T>,
    ) -> ThreadLocalPool<T> {
        ThreadLocalPool {
            slot,
            policy,
            name,
            blueprint,
        }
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
