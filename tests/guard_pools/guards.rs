//! What a guard implements, and where it may be dropped.

use std::task::{Context, Waker};
use std::{future, mem};

use super::{assert_reaches_max, hold, probes};
use crate::support::fixed;
use crate::{GuardPool, Pointer, elsewhere};

#[test]
fn a_guard_stands_in_for_its_object() {
    let pool = Pointer::new(GuardPool::<String>::new("lines", fixed(2)).unwrap());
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
fn a_cancelled_future_returns_its_guards() {
    let (pool, lab) = probes(fixed(2));
    let pool = Pointer::new(pool);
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
