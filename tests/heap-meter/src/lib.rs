//! An allocator that counts, and fails on request.
//!
//! Everything is per thread, so tests that run side by side do not disturb each other.
//!
//! ```
//! #[global_allocator]
//! static HEAP: heap_meter::Meter = heap_meter::Meter;
//!
//! let (_buffer, usage) = heap_meter::measure(|| std::hint::black_box(vec![0_u8; 100]));
//! assert_eq!((usage.allocations, usage.bytes), (1, 100));
//! ```

#![allow(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::{hint, ptr};

/// The system allocator, metered. Install it with `#[global_allocator]`.
#[derive(Debug)]
pub struct Meter;

/// What a piece of code did to the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Usage {
    /// Calls that asked for memory, reallocations and refused calls included.
    pub allocations: usize,
    /// Bytes allocated, less bytes freed.
    pub bytes: isize,
}

/// Which allocations [`refusing`] fails.
#[derive(Clone, Copy, Debug)]
pub enum Refuse {
    /// Only the one with this number, counted from 0.
    Nth(usize),
    /// The one with this number, and all after it.
    From(usize),
    /// Each one that asks for more than this many bytes.
    Above(usize),
}

thread_local! {
    static TOTAL: Cell<Usage> = const { Cell::new(Usage { allocations: 0, bytes: 0 }) };
    /// The rule in force, and the allocation count at which it began.
    static RULE: Cell<Option<(Refuse, usize)>> = const { Cell::new(None) };
    static IS_OFF: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` and reports what it allocated on this thread.
///
/// # Panics
///
/// If [`Meter`] is not the global allocator, since every count would then be a false 0.
pub fn measure<R>(work: impl FnOnce() -> R) -> (R, Usage) {
    assert_installed();
    let before = TOTAL.get();
    let result = work();
    let after = TOTAL.get();
    let usage = Usage {
        allocations: after.allocations - before.allocations,
        bytes: after.bytes - before.bytes,
    };
    (result, usage)
}

/// Runs `work` while the allocator refuses some of this thread's requests.
pub fn refusing<R>(rule: Refuse, work: impl FnOnce() -> R) -> R {
    struct Restore(Option<(Refuse, usize)>);
    impl Drop for Restore {
        fn drop(&mut self) {
            RULE.set(self.0);
        }
    }

    assert_installed();
    let _restore = Restore(RULE.replace(Some((rule, TOTAL.get().allocations))));
    work()
}

/// Runs `work` with this thread's meter off, so that timing it charges nothing for the counting.
/// Nothing is refused meanwhile.
///
/// ```
/// # #[global_allocator]
/// # static HEAP: heap_meter::Meter = heap_meter::Meter;
/// let allocate = || drop(std::hint::black_box(vec![0_u8; 100]));
/// let ((), usage) = heap_meter::measure(|| {
///     heap_meter::unmetered(allocate);
///     allocate();
/// });
/// assert_eq!(usage.allocations, 1);
/// ```
pub fn unmetered<R>(work: impl FnOnce() -> R) -> R {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_OFF.set(self.0);
        }
    }

    let _restore = Restore(IS_OFF.replace(true));
    work()
}

fn assert_installed() {
    if TOTAL.get().allocations == 0 {
        drop(hint::black_box(Box::new(0_u8)));
    }
    assert!(
        TOTAL.get().allocations > 0,
        "add `#[global_allocator] static HEAP: heap_meter::Meter = heap_meter::Meter;`"
    );
}

/// Counts a request to take a block from `old` bytes to `new`, and serves it unless a rule refuses.
#[inline]
fn request(old: usize, new: usize, serve: impl FnOnce() -> *mut u8) -> *mut u8 {
    if IS_OFF.get() {
        return serve();
    }
    let mut total = TOTAL.get();
    let refused = RULE.get().is_some_and(|(rule, start)| match rule {
        Refuse::Nth(n) => total.allocations - start == n,
        Refuse::From(n) => total.allocations - start >= n,
        Refuse::Above(bytes) => new > bytes,
    });
    let block = if refused { ptr::null_mut() } else { serve() };
    total.allocations += 1;
    if !block.is_null() {
        total.bytes += new as isize - old as isize;
    }
    TOTAL.set(total);
    block
}

// SAFETY: every block comes from `System` and goes back to it, with the caller's layout.
unsafe impl GlobalAlloc for Meter {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        request(0, layout.size(), || unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        let serve = || unsafe { System.realloc(block, layout, size) };
        request(layout.size(), size, serve)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if !IS_OFF.get() {
            let mut total = TOTAL.get();
            total.bytes -= layout.size() as isize;
            TOTAL.set(total);
        }
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}
