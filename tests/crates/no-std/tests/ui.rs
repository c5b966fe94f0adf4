//! trybuild builds with this package's features alone, whatever the workspace enables.

#[test]
#[ignore = "skipped: these quote rustc, so `.ci/ui` checks them on one pinned compiler"]
fn a_static_pool_asks_for_std() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
