//! User code may use the pool that called it.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use pool_core::{Policy, Poolable};

use super::{CALLS, assert_reaches_max, hold, probes, whole_life};
use crate::support::{Call, Probe, doubling, fixed};
use crate::{Guard, GuardPool, OwnedGuard, Pointer};

/// Each may undo the work of the call that it interrupts, which must come to an end all the same.
const USES: [fn(&GuardPool<Probe>); 6] = [
    |pool| drop(hold(pool, 3)),
    |pool| drop(Guard::detach(pool.acquire().unwrap())),
    |pool| Guard::discard(pool.acquire().unwrap()),
    |pool| pool.reserve(usize::MAX).unwrap(),
    |pool| _ = pool.trim(),
    |pool| assert!(pool.stats().capacity <= 4),
];

thread_local! {
    /// How a listener, which must be `Send`, reaches a pool that need not be.
    static POOL: RefCell<Option<Pointer<GuardPool<Probe>>>> = const { RefCell::new(None) };
}

#[test]
fn every_call_may_use_every_method() {
    for policy in [doubling(0, 4), doubling(0, 4).max_idle(1)] {
        for call in CALLS {
            USES.into_iter()
                .for_each(|use_pool| reenter(policy, call, use_pool));
        }
    }
}

fn reenter(policy: Policy, call: Call, use_pool: fn(&GuardPool<Probe>)) {
    let (pool, lab) = probes(policy);
    let (pool, uses) = (Pointer::new(pool), Arc::new(AtomicUsize::new(0)));
    let (counter, inside) = (Arc::clone(&uses), AtomicBool::new(false));
    let listener = move |made, _| {
        if made == call && !inside.swap(true, Relaxed) {
            assert!(counter.fetch_add(1, Relaxed) < 20, "endless {call:?} calls");
            POOL.with_borrow(|pool| use_pool(pool.as_ref().unwrap()));
            inside.store(false, Relaxed);
        }
    };
    POOL.set(Some(Pointer::clone(&pool)));
    lab.listen(listener, || {
        whole_life(&pool);
        pool.reserve(4).unwrap();
    });
    POOL.take();
    assert!(uses.load(Relaxed) > 0);
    assert_reaches_max(&pool, &lab);
}

#[test]
fn a_reset_may_drop_guards_of_the_same_pool() {
    #[derive(Default)]
    struct Link(Option<OwnedGuard<Link>>);

    impl Poolable for Link {
        fn reset(&mut self) {
            self.0 = None;
        }
    }

    let pool = Pointer::new(GuardPool::<Link>::new("links", fixed(40)).unwrap());
    for _round in 0..2 {
        let chain = (0..40).fold(None, |rest, _| {
            pool.acquire_owned_with(|link| link.0 = rest).ok()
        });
        assert!(pool.at_cap());
        drop(chain);
        assert_eq!((pool.in_use(), Pointer::strong_count(&pool)), (0, 1));
    }
}
