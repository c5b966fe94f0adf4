//! User code may use the pool that called it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use pool_core::{OwnedPooled, Poolable, Pooled, SharedPool};

use crate::support::{Probe, doubling, fixed};
use crate::{CALLS, assert_reaches_max, hold, probes, whole_life};

/// Each may undo the work of the call that it interrupts, which must come to an end all the same.
const USES: [fn(&SharedPool<Probe>); 5] = [
    |pool| drop(hold(pool, 3)),
    |pool| drop(Pooled::detach(pool.acquire().unwrap())),
    |pool| pool.reserve(usize::MAX).unwrap(),
    |pool| _ = pool.trim(),
    |pool| assert!(pool.stats().capacity <= 4),
];

#[test]
fn every_call_may_use_every_method() {
    for call in CALLS {
        for use_pool in USES {
            let (pool, lab) = probes(doubling(0, 4));
            let (pool, uses) = (Arc::new(pool), Arc::new(AtomicUsize::new(0)));
            let (same_pool, counter) = (Arc::clone(&pool), Arc::clone(&uses));
            let inside = AtomicBool::new(false);
            let reenter = move |made, _| {
                if made == call && !inside.swap(true, Relaxed) {
                    assert!(counter.fetch_add(1, Relaxed) < 20, "endless {call:?} calls");
                    use_pool(&same_pool);
                    inside.store(false, Relaxed);
                }
            };
            lab.listen(reenter, || {
                whole_life(&pool);
                pool.reserve(4).unwrap();
            });
            assert!(uses.load(Relaxed) > 0);
            assert_reaches_max(&pool, &lab);
        }
    }
}

#[test]
fn a_reset_may_drop_guards_of_the_same_pool() {
    #[derive(Default)]
    struct Link(Option<OwnedPooled<Link>>);

    impl Poolable for Link {
        fn reset(&mut self) {
            self.0 = None;
        }
    }

    let pool = Arc::new(SharedPool::<Link>::new("links", fixed(40)).unwrap());
    for _round in 0..2 {
        let chain = (0..40).fold(None, |rest, _| {
            pool.acquire_owned_with(|link| link.0 = rest).ok()
        });
        assert!(pool.at_cap());
        drop(chain);
        assert_eq!((pool.in_use(), Arc::strong_count(&pool)), (0, 1));
    }
}
