//! The atomics that every build needs, as the target has them.

#[cfg(target_has_atomic = "ptr")]
pub(crate) use alloc::sync::Arc;
#[cfg(not(target_has_atomic = "64"))]
pub(crate) use core::{primitive::u32 as Word, sync::atomic::AtomicU32 as AtomicWord};
#[cfg(target_has_atomic = "64")]
pub(crate) use core::{primitive::u64 as Word, sync::atomic::AtomicU64 as AtomicWord};

#[cfg(not(target_has_atomic = "ptr"))]
pub(crate) use self::unsupported::*;

/// One error, and stand-ins that keep rustc from adding a dozen of its own.
#[cfg(not(target_has_atomic = "ptr"))]
mod unsupported {
    use core::sync::atomic::Ordering;

    compile_error!(
        "`pool-core` needs atomic compare-and-swap, which this target lacks; \
         build for one that has it, such as `thumbv7m-none-eabi`"
    );

    pub(crate) use alloc::boxed::Box as Arc;

    pub(crate) trait ReadModifyWrite {
        fn fetch_add(&self, _: u32, _: Ordering) -> u32 {
            unreachable!()
        }

        fn fetch_or(&self, _: u32, _: Ordering) -> u32 {
            unreachable!()
        }
    }

    impl ReadModifyWrite for super::AtomicWord {}
}
