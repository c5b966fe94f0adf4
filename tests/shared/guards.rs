//! What a guard implements, and where it may be dropped.

use std::cell::{Cell, RefCell};
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::task::{Context, Waker};
use std::{future, mem};

use pool_core::{OwnedPooled, Pooled, SharedPool};

use crate::support::{Call, Probe, fixed, inject_panic, panicked};
use crate::{assert_reaches_max, elsewhere, hold, probes};

/// Checked by the compiler. What must not compile is in `tests/ui/shared`.
const _: () = {
    const fn thread_safe<T: Send + Sync + Unpin + Debug>() {}
    const fn send<T: Send>() {}
    const fn unwind_safe<T: UnwindSafe + RefUnwindSafe>() {}

    thread_safe::<SharedPool<String>>();
    thread_safe::<Pooled<'_, String>>();
    thread_safe::<OwnedPooled<String>>();
    send::<SharedPool<Vec<Cell<u8>>>>();
    unwind_safe::<SharedPool<String>>();
};

#[test]
fn a_guard_stands_in_for_its_object() {
    let pool = Arc::new(SharedPool::<String>::new("lines", fixed(2)).unwrap());
    let (mut borrowed, mut owned) = (pool.acquire().unwrap(), pool.acquire_owned().unwrap());
    borrowed.push('a');
    owned.push('b');
    AsMut::<str>::as_mut(&mut borrowed).make_ascii_uppercase();
    AsMut::<str>::as_mut(&mut owned).make_ascii_uppercase();
    assert_eq!(format!("{borrowed:>2} {owned:>2}"), " A  B");
    assert_eq!(format!("{borrowed:?} {owned:?}"), r#""A" "B""#);
    let bytes: [&[u8]; 2] = [borrowed.as_ref(), owned.as_ref()];
    assert_eq!(bytes, [b"A", b"B"]);
}

#[test]
fn guards_may_be_dropped_on_another_thread() {
    let (pool, lab) = probes(fixed(40));
    let guards = hold(&pool, 40);
    elsewhere(|| drop(guards));
    assert_eq!(lab.count(Call::Despawn), 40);
    assert_reaches_max(&pool, &lab);
}

#[test]
fn a_thread_locals_destructor_may_drop_guards_and_acquire() {
    struct Farewell(Arc<SharedPool<Probe>>, Vec<OwnedPooled<Probe>>);

    impl Drop for Farewell {
        fn drop(&mut self) {
            self.1.clear();
            hold(&self.0, 2);
        }
    }

    thread_local!(static FAREWELL: RefCell<Option<Farewell>> = const { RefCell::new(None) });

    // Destructors run by order of first use, so this one runs after the pool's own, or before it.
    for first_used_before_the_pool in [true, false] {
        let (pool, lab) = probes(fixed(2));
        let pool = Arc::new(pool);
        elsewhere(|| {
            if first_used_before_the_pool {
                FAREWELL.take();
            }
            hold(&pool, 2);
            let guards = vec![pool.acquire_owned().unwrap()];
            FAREWELL.set(Some(Farewell(Arc::clone(&pool), guards)));
        });
        assert_eq!((lab.count(Call::Despawn), lab.count(Call::Build)), (5, 2));
        assert_reaches_max(&pool, &lab);
    }
}

#[test]
fn a_guard_dropped_while_unwinding_ends_its_life_as_usual() {
    let (pool, lab) = probes(fixed(1));
    let guard = pool.acquire().unwrap();
    let unwind = || {
        let _guard = guard;
        inject_panic()
    };
    let calls = lab.record(|| assert!(panicked(unwind)));
    assert_eq!(calls, [(Call::Despawn, 0), (Call::Reset, 0)]);
    assert_reaches_max(&pool, &lab);
}

#[test]
fn a_cancelled_future_returns_its_guards() {
    let (pool, lab) = probes(fixed(2));
    let pool = Arc::new(pool);
    let mut request = Box::pin(async {
        let _guards = (pool.acquire(), pool.acquire_owned());
        future::pending::<()>().await;
    });
    let mut context = Context::from_waker(Waker::noop());
    assert!(request.as_mut().poll(&mut context).is_pending());
    assert_eq!(pool.in_use(), 2);
    elsewhere(|| drop(request));
    assert_reaches_max(&pool, &lab);
}

#[test]
fn a_forgotten_guard_costs_its_own_place_and_no_more() {
    let (pool, lab) = probes(fixed(3));
    hold(&pool, 3);
    mem::forget(pool.acquire());
    assert_eq!((pool.in_use(), pool.trim()), (1, 0));
    let rest = elsewhere(|| hold(&pool, 2));
    assert!(pool.acquire().is_err());
    drop(rest);
    drop(pool);
    assert_eq!(lab.objects(), 1);
}
