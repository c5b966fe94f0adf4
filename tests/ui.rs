//! Every compile error, as the user reads it. `TRYBUILD=overwrite` accepts new wording.

#[test]
fn compile_errors() {
    trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs");
}
