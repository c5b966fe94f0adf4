//! Panics made on purpose, told apart from failed assertions.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

struct Injected;

/// Unwinds as a panic does, but prints nothing.
pub fn inject_panic() -> ! {
    resume_unwind(Box::new(Injected))
}

/// Whether an injected panic came out of `work`. Any other panic fails the test.
#[must_use]
pub fn panicked<R>(work: impl FnOnce() -> R) -> bool {
    match catch_unwind(AssertUnwindSafe(|| drop(work()))) {
        Ok(()) => false,
        Err(payload) if payload.is::<Injected>() => true,
        Err(payload) => resume_unwind(payload),
    }
}
