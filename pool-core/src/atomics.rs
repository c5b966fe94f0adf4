//! The widest atomic integer that the target has.

#[cfg(not(target_has_atomic = "64"))]
pub(crate) use core::{primitive::u32 as Word, sync::atomic::AtomicU32 as AtomicWord};
#[cfg(target_has_atomic = "64")]
pub(crate) use core::{primitive::u64 as Word, sync::atomic::AtomicU64 as AtomicWord};

#[cfg(not(target_has_atomic = "ptr"))]
compile_error!(
    "`pool-core` needs atomic compare-and-swap, which this target lacks; \
     build for one that has it, such as `thumbv7m-none-eabi`"
);
