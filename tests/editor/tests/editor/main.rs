//! The macros in a real rust-analyzer, which `.ci/editor` installs, and in the user's rustdoc.

mod completion;
mod file;
mod half_typed;
mod hover;
mod project;
mod rename;
mod rustdoc;
mod server;

/// Checks every case before it fails, and names those that `check` finds fault with.
#[track_caller]
fn for_each<T>(cases: impl IntoIterator<Item = T>, check: impl Fn(T) -> Result<(), String>) {
    let faults = Vec::from_iter(cases.into_iter().filter_map(|case| check(case).err()));
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}

/// `source` once for each `§` in it, with the cursor there.
fn cursors(source: &str) -> impl Iterator<Item = String> {
    source
        .match_indices('§')
        .map(move |(at, _)| format!("{}$0{}", &source[..at], &source[at..]).replace('§', ""))
}
