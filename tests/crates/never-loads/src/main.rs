//! The library's code again, in a program, where rustc chooses otherwise what to compile.

mod game;

fn main() {
    assert_eq!(game::roll_back(), 100);
    assert_eq!(pool_never_loads::game::roll_back(), 100);
}

#[test]
fn a_rollback_needs_no_load_hook() {
    main();
}
