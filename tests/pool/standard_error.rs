//! The warning that a debug build writes when nothing logs. A logger is set for a whole process, so
//! the test runs itself again as a child.

use std::env;
use std::process::Command;

use pool_core::{Growth, LocalPool, Policy, Pool};

use crate::support::logged;

const CHILD: &str = "POOL_TEST_REFUSALS";

fn overfill(name: &str, policy: Policy) {
    let mut pool: Pool<String> = Pool::new(name, policy).unwrap();
    assert!(pool.spawn_many(1000, |_, _, _| {}) < 1000);
    assert!(pool.spawn().is_err());
}

#[test]
fn a_pool_that_was_given_no_cap_tells_of_its_first_refusal() {
    if env::var_os(CHILD).is_some() {
        overfill("trees", Policy::new());
        overfill("capped", Policy::new().max(256));
        overfill("fixed", Policy::new().growth(Growth::Fixed).prewarm(8));
        let guards: LocalPool<String> = LocalPool::new("guards", Policy::new()).unwrap();
        drop(Vec::from_iter((0..1000).map(|_| guards.acquire())));
        assert_eq!(logged(|| overfill("logged", Policy::new())).len(), 1);
        return;
    }
    let child = Command::new(env::current_exe().unwrap())
        .args([
            "--exact",
            "standard_error::a_pool_that_was_given_no_cap_tells_of_its_first_refusal",
        ])
        .env(CHILD, "1")
        .output()
        .unwrap();
    assert!(child.status.success());
    let written = String::from_utf8(child.stderr).unwrap();
    let lines = Vec::from_iter(written.lines().filter_map(|line| line.split(" (").next()));
    let warning = "warning: pool `trees` is exhausted: 256/256 in use; \
                   release objects sooner or raise `max`";
    assert_eq!(
        lines,
        Vec::from_iter(cfg!(debug_assertions).then_some(warning))
    );
}
