//! Limits how deeply a message may nest the containers, since each level takes stack.
//!
//! serde passes no state down, so the count is in a thread-local. Without `std` there is no limit.

#[cfg(feature = "std")]
pub(crate) use self::counted::{descend, limited};

#[cfg(feature = "std")]
mod counted {
    use core::cell::Cell;

    use serde::de::Error;

    const LIMIT: usize = 256;

    std::thread_local! {
        /// The levels that are left. Outside `decode` there are more than any stack holds.
        static LEVELS: Cell<usize> = const { Cell::new(usize::MAX) };
    }

    /// Puts the count back.
    struct Restore(usize);

    impl Drop for Restore {
        #[inline]
        fn drop(&mut self) {
            LEVELS.with(|levels| levels.set(self.0));
        }
    }

    /// Reads a message.
    #[inline]
    pub(crate) fn limited<R>(read: impl FnOnce() -> R) -> R {
        let _outer = Restore(LEVELS.with(|levels| levels.replace(levels.get().min(LIMIT))));
        read()
    }

    /// Reads one container.
    #[inline]
    pub(crate) fn descend<T, E: Error>(read: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let outer = LEVELS.with(Cell::get);
        let inner = outer.checked_sub(1).ok_or_else(too_deep)?;
        LEVELS.with(|levels| levels.set(inner));
        let _outer = Restore(outer);
        read()
    }

    #[cold]
    fn too_deep<E: Error>() -> E {
        E::custom(format_args!(
            "the message nests lists and options more than {LIMIT} deep; send a flatter one"
        ))
    }
}

#[cfg(not(feature = "std"))]
pub(crate) use self::{unlimited as descend, unlimited as limited};

#[cfg(not(feature = "std"))]
#[inline]
pub(crate) fn unlimited<R>(read: impl FnOnce() -> R) -> R {
    read()
}
