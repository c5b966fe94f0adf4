//! Every compile error, as the user reads it. `TRYBUILD=overwrite .ci/ui` accepts new wording.
//!
//! The cases in `ours/` show only the macros' own messages, so they pass on any compiler. Those in
//! `rustc/` quote the compiler, whose words change with its version and with `rust-src`.

use std::fs;
use std::path::{Path, PathBuf};

use trybuild::TestCases;

#[test]
fn errors_in_our_words() {
    TestCases::new().compile_fail("ours/*/*.rs");
}

#[test]
#[ignore = "skipped: these quote rustc, so `.ci/ui` checks them on one pinned compiler"]
fn errors_in_rustcs_words() {
    TestCases::new().compile_fail("rustc/*/*.rs");
}

/// These errors come from `cargo build` and not `cargo check`. trybuild builds a suite only if it
/// has a passing case.
#[test]
#[ignore = "skipped: these quote rustc, so `.ci/ui` checks them on one pinned compiler"]
fn errors_of_a_full_build() {
    let cases = TestCases::new();
    cases.pass("rustc/*/pass/*.rs");
    cases.compile_fail("rustc/*/fail/*.rs");
}

#[test]
fn no_case_of_ours_quotes_rustc() {
    for (file, stderr) in expected_errors(Path::new("ours")) {
        // Only our errors have a `help:` in their heading, and only rustc adds notes below.
        let is_ours = |error: &str| {
            let (heading, below) = error.split_once("--> ").unwrap_or_default();
            heading.contains("help: ") && !below.contains("note: ") && !below.contains("help: ")
        };
        for error in stderr.split("\n\n") {
            assert!(is_ours(error), "move this from {file:?}:\n{error}");
        }
    }
}

#[test]
fn every_forgotten_rule_is_checked_on_any_compiler() {
    let with_a_forgotten_rule = |folder| {
        let mut cases = expected_errors(Path::new(folder));
        cases.retain(|(_, stderr)| stderr.contains(" rule, so it would "));
        Vec::from_iter(cases.into_iter().map(|(file, _)| file))
    };
    assert!(!with_a_forgotten_rule("ours").is_empty());
    assert_eq!(with_a_forgotten_rule("rustc"), [] as [PathBuf; 0]);
}

/// Each `.stderr` file at or below `path`, with its text.
fn expected_errors(path: &Path) -> Vec<(PathBuf, String)> {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        Vec::from_iter(entries.flat_map(|entry| expected_errors(&entry.unwrap().path())))
    } else if path.extension().is_some_and(|it| it == "stderr") {
        vec![(path.to_owned(), fs::read_to_string(path).unwrap())]
    } else {
        Vec::new()
    }
}
