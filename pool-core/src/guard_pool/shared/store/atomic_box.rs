//! An `Option<Box<T>>` that threads can share. This is the guard pools' only `unsafe` code.
//!
//! A mutex in its place would cost a second atomic read-modify-write to return an object, and that
//! is most of the cost of a whole acquire and release: see "Mutexes" in the
//! performance page.

#![allow(unsafe_code)]

use alloc::boxed::Box;
use core::marker::PhantomData;
use core::ptr;

use super::sync::atomic::AtomicPtr;
use super::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

pub(super) struct AtomicBox<T> {
    /// Null, or a pointer from `Box::into_raw` that this field owns.
    pointer: AtomicPtr<T>,
    /// Like a mutex, this moves a `T` between threads and never shares one. So it is `Send` and
    /// `Sync` when `T` is `Send`, and invariant in `T`.
    owns: PhantomData<std::sync::Mutex<Box<T>>>,
}

impl<T> AtomicBox<T> {
    pub(super) fn empty() -> Self {
        Self {
            pointer: AtomicPtr::new(ptr::null_mut()),
            owns: PhantomData,
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.pointer.load(Relaxed).is_null()
    }

    /// Returns `None` if the box is empty, or another thread empties it first. The caller then sees
    /// all that came before the `take` that emptied it.
    #[inline]
    pub(super) fn take(&self) -> Option<Box<T>> {
        let seen = self.pointer.load(Acquire);
        if seen.is_null() {
            return None;
        }
        // A swap would be right too, but loom cannot order a swap of null against a racing `put`.
        let taken = self
            .pointer
            .compare_exchange(seen, ptr::null_mut(), AcqRel, Acquire)
            .ok()?;
        // SAFETY: a pointer that is not null came from `Box::into_raw` in `put`. The exchange took
        // it out of the field, so no other call has it, and acquired what `put` released, so all
        // earlier writes to the object are visible.
        Some(unsafe { Box::from_raw(taken) })
    }

    /// Fills the box with a plain store. Anything already in it would leak, so only one thread at
    /// a time should `put`, and only after it has seen the box empty.
    #[inline]
    pub(super) fn put(&self, value: Box<T>) {
        self.pointer.store(Box::into_raw(value), Release);
    }
}

impl<T> Drop for AtomicBox<T> {
    fn drop(&mut self) {
        drop(self.take());
    }
}
