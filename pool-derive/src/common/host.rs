//! Whether the macros are running in rust-analyzer.
//!
//! The compiler and rustdoc get the same code. An editor gets the same items with other spans, and
//! hints besides.
//!
//! It is known by its file's name. rust-analyzer sets `cfg(rust_analyzer)` only in crates that have
//! a local path, so `pool-core` cannot choose a macro by it; and in the output, a `cfg` cannot choose
//! a span. An unknown editor gets what the compiler does, which is correct everywhere.

use std::cell::Cell;
use std::env;

thread_local! {
    /// Only tests set it.
    pub(crate) static IN_EDITOR: Cell<bool> = Cell::new(is_rust_analyzer());
}

pub(crate) fn in_editor() -> bool {
    IN_EDITOR.get()
}

/// Macros run in `rust-analyzer-proc-macro-srv`, or in rust-analyzer itself.
fn is_rust_analyzer() -> bool {
    let program = env::current_exe().unwrap_or_default();
    let name = program.file_name().unwrap_or_default();
    name.to_string_lossy().starts_with("rust-analyzer")
}
