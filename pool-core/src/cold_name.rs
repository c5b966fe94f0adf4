//! A pool's name inside an [`Exhausted`](crate::Exhausted).
//!
//! Whoever unwraps or ignores the result of a spawn has the code to drop that error. With a bare
//! `Arc` there, a user's function that spawns is too large for the compiler to inline.

use alloc::sync::Arc;
use core::fmt;
use core::mem::ManuallyDrop;

/// An `Arc<str>` whose drop is one call. It is `None` only once it has been dropped.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct ColdName(ManuallyDrop<Option<Arc<str>>>);

impl ColdName {
    pub(crate) fn new(name: &Arc<str>) -> Self {
        Self(ManuallyDrop::new(Some(Arc::clone(name))))
    }

    pub(crate) fn as_str(&self) -> &str {
        self.0.as_deref().unwrap_or_default()
    }
}

impl Drop for ColdName {
    #[inline]
    fn drop(&mut self) {
        // A C function cannot unwind, so the caller needs no code for that either.
        #[cold]
        #[inline(never)]
        extern "C" fn drop_name(name: &mut ColdName) {
            *name.0 = None;
        }
        drop_name(self);
    }
}

impl fmt::Debug for ColdName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
