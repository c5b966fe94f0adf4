//! An element that records each call made on it, and can panic in any one.

use std::cell::{Cell, RefCell};

use pool_core::{Poolable, SpawnArgs};

use crate::support::inject_panic;

/// An element's value as `Default` builds it, and as a reset leaves it.
pub const NEW: u32 = u32::MAX;
pub const CLEAN: u32 = 0;

/// A call into user code, with the value that the element had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Build,
    Clone(u32),
    Overwrite(u32),
    Configure(u32),
    Spawn(u32),
    Visit(u32),
    Despawn(u32),
    Reset(u32),
    Drop(u32),
}

// A container builds with `Default`, so an element can be given no recorder of its own.
thread_local! {
    static CALLS: RefCell<Vec<Call>> = const { RefCell::new(Vec::new()) };
    static PANIC_AT: Cell<Option<usize>> = const { Cell::new(None) };
}

/// The calls that `work` causes.
pub fn record(work: impl FnOnce()) -> Vec<Call> {
    record_with_panic(None, work)
}

/// The same, but the call with the number `panic_at` panics.
pub fn record_with_panic(panic_at: Option<usize>, work: impl FnOnce()) -> Vec<Call> {
    CALLS.take();
    PANIC_AT.set(panic_at);
    work();
    PANIC_AT.set(None);
    CALLS.take()
}

fn report(call: Call) {
    let number = CALLS.with_borrow_mut(|calls| {
        calls.push(call);
        calls.len() - 1
    });
    if PANIC_AT.get() == Some(number) {
        inject_panic();
    }
}

#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub struct Element(pub u32);

impl Element {
    pub fn configure(&mut self, value: u32) {
        report(Call::Configure(self.0));
        self.0 = value;
    }

    pub fn visit(&self) -> u32 {
        report(Call::Visit(self.0));
        self.0
    }
}

impl Default for Element {
    fn default() -> Self {
        report(Call::Build);
        Self(NEW)
    }
}

impl Clone for Element {
    fn clone(&self) -> Self {
        report(Call::Clone(self.0));
        Self(self.0)
    }

    fn clone_from(&mut self, source: &Self) {
        report(Call::Overwrite(self.0));
        self.0 = source.0;
    }
}

impl Poolable for Element {
    fn reset(&mut self) {
        report(Call::Reset(self.0));
        self.0 = CLEAN;
    }

    fn on_spawn(&mut self) {
        report(Call::Spawn(self.0));
    }

    fn on_despawn(&mut self) {
        report(Call::Despawn(self.0));
    }
}

impl SpawnArgs for Element {
    type Args<'a> = &'a u32;

    fn set_args<'a>(&mut self, value: &'a u32)
    where
        Self: 'a,
    {
        self.configure(*value);
    }
}

impl Drop for Element {
    fn drop(&mut self) {
        report(Call::Drop(self.0));
    }
}
