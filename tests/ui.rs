//! Every compile error, as the user reads it. `TRYBUILD=overwrite` accepts new wording.

#[test]
fn compile_errors() {
    trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs");
}

/// These errors come from `cargo build` and not `cargo check`. trybuild builds a suite only if it
/// has a passing case.
#[test]
fn lives_without_their_arguments() {
    let cases = trybuild::TestCases::new();
    cases.pass("tests/ui/arguments/pass/*.rs");
    cases.compile_fail("tests/ui/arguments/fail/*.rs");
}
