//! The program that runs the macros: the compiler, rustdoc or rust-analyzer.
//!
//! All three get the same items, but not in the same words. The compiler needs private names and
//! spans that place its errors. People read what the other two make of the output, and an editor
//! needs hints besides.
//!
//! The host is known by its file's name, where `#[cfg(rust_analyzer)]` would warn in users' crates,
//! cannot choose a span, and makes every build parse the hints. An unknown host gets what the
//! compiler does, which is correct everywhere.

use std::cell::Cell;
use std::env;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Host {
    Compiler,
    Rustdoc,
    Editor,
}

thread_local! {
    /// Only tests set it.
    pub(crate) static HOST: Cell<Host> = Cell::new(running());
}

pub(crate) fn host() -> Host {
    HOST.get()
}

pub(crate) fn in_editor() -> bool {
    host() == Host::Editor
}

fn running() -> Host {
    let program = env::current_exe().unwrap_or_default();
    match program.file_stem().and_then(|name| name.to_str()) {
        Some("rustdoc") => Host::Rustdoc,
        // Macros run in `rust-analyzer-proc-macro-srv`, or in rust-analyzer itself.
        Some(name) if name.starts_with("rust-analyzer") => Host::Editor,
        _ => Host::Compiler,
    }
}
