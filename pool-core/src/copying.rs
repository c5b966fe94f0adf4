//! Tells the containers that a snapshot is being written.
//!
//! A container's `clone_from` resets the elements that it has no use for. In a snapshot those are
//! copies, whose lives have had their rules already. `Clone` passes no state down, so a thread-local
//! says so. Without `std` there is none, and the copies are reset.

#[cfg(feature = "std")]
std::thread_local! {
    static INTO_SNAPSHOT: core::cell::Cell<bool> = const { core::cell::Cell::new(false) };
}

/// Marks this thread as writing a snapshot, until it is dropped.
pub(crate) struct IntoSnapshot {
    #[cfg(feature = "std")]
    outer: bool,
}

impl IntoSnapshot {
    #[inline]
    pub(crate) fn begin() -> Self {
        Self {
            #[cfg(feature = "std")]
            outer: INTO_SNAPSHOT.replace(true),
        }
    }

    #[inline]
    pub(crate) fn is_active() -> bool {
        #[cfg(feature = "std")]
        return INTO_SNAPSHOT.with(core::cell::Cell::get);
        #[cfg(not(feature = "std"))]
        false
    }
}

#[cfg(feature = "std")]
impl Drop for IntoSnapshot {
    #[inline]
    fn drop(&mut self) {
        INTO_SNAPSHOT.set(self.outer);
    }
}
