//! A `thread_local`, which is a `LocalPool` on each thread.

use std::cell::{Cell, RefCell};
use std::panic::catch_unwind;
use std::rc::Rc;
use std::sync::mpsc::{Sender, channel};
use std::thread;

use pool_core::{LocalPool, OwnedLocalPooled, Policy, Poolable, pool};

use crate::{Enemy, Socket};

#[test]
fn each_thread_has_a_pool_of_its_own() {
    pool! {
        /// Docs pass through.
        pub(crate) thread_local ORCS<Enemy> { max: 1, max_idle: 1, template: Enemy { health: 30 } }
        #[cfg(not(test))]
        thread_local ORCS<Missing>;
    }
    let orc: OwnedLocalPooled<Enemy> = ORCS.acquire_with(|orc| orc.health += 1).unwrap();
    assert_eq!(orc.health, 31);
    assert_eq!(ORCS.acquire().unwrap_err().name(), "ORCS");
    let theirs = thread::spawn(|| ORCS.acquire().unwrap().health);
    assert_eq!(theirs.join().unwrap(), 30);

    let pool: Rc<LocalPool<Enemy>> = ORCS.with(Rc::clone);
    assert_eq!(pool.policy(), Policy::new().max(1).max_idle(1));
    assert_eq!((pool.in_use(), pool.stats().refused), (1, 1));
    assert_eq!(format!("{ORCS:?}"), format!("{pool:?}"));
}

#[test]
fn neither_the_objects_nor_the_factory_need_be_send() {
    thread_local!(static BUILT: Rc<Cell<usize>> = Rc::default());
    pool! {
        thread_local LISTS<Vec<Rc<u8>>> {
            name: &format!("lists of {:?}", thread::current().id()),
            prewarm: 3,
            factory: {
                let built = BUILT.with(Rc::clone);
                move || Vec::with_capacity(built.replace(built.get() + 1))
            },
        }
    }
    let built = || BUILT.with(|built| built.get());
    assert_eq!(built(), 0);
    assert!(LISTS.with(|pool| pool.name().starts_with("lists of ThreadId")));
    LISTS.acquire().unwrap().push(Rc::new(1));
    assert_eq!(built(), 3);
}

#[test]
fn its_factory_may_use_it_even_to_make_the_template() {
    pool! { thread_local ENEMIES<Enemy> { max: 2, factory: enemy } }
    fn enemy() -> Enemy {
        let health = ENEMIES.with(|pool| pool.max()) as u32;
        Enemy { health }
    }
    assert_eq!(ENEMIES.acquire().unwrap().health, 2);
}

#[test]
fn a_panic_in_the_first_use_poisons_nothing() {
    thread_local!(static FAIL: Cell<bool> = const { Cell::new(true) });
    pool! { thread_local SOCKETS<Socket> { growth: Fixed, max: 2, factory: socket } }
    fn socket() -> Socket {
        assert!(!FAIL.replace(false));
        Socket(1)
    }
    assert!(catch_unwind(|| SOCKETS.acquire().is_ok()).is_err());
    let guards = [(); 3].map(|()| SOCKETS.acquire());
    assert_eq!(guards.each_ref().map(Result::is_ok), [true, true, false]);
}

#[test]
fn once_the_threads_pool_is_gone_an_acquire_is_refused() {
    /// Parked when its thread exits, so it is dropped with the pool.
    #[derive(Default, Poolable)]
    struct Last(#[keep] Option<Sender<(String, usize, bool, String)>>);

    impl Drop for Last {
        fn drop(&mut self) {
            let refusal = LAST.acquire().err().unwrap();
            assert!(refusal.to_string().starts_with("pool `LAST` is gone"));
            let with_panics = catch_unwind(|| LAST.with(|_| ())).is_err();
            let debug = format!("{LAST:?}");
            let report = (refusal.name().into(), refusal.max(), with_panics, debug);
            self.0.take().unwrap().send(report).unwrap();
        }
    }

    pool! { thread_local LAST<Last> { max: 1 } }
    let (sender, receiver) = channel();
    let user = thread::spawn(|| LAST.acquire().unwrap().0 = Some(sender));
    user.join().unwrap();
    let debug = r#"LocalPool { name: "LAST", .. }"#;
    assert_eq!(receiver.recv(), Ok(("LAST".into(), 0, true, debug.into())));
}

#[test]
fn a_guard_may_outlive_the_threads_hold_on_its_pool() {
    #[derive(Default, Poolable)]
    struct Held(#[keep] Option<Sender<()>>);

    thread_local!(static KEPT: RefCell<Option<OwnedLocalPooled<Held>>> = const { RefCell::new(None) });
    pool! { thread_local HELD<Held>; }

    // Destructors run by order of first use, so the guard goes after the pool's own, or before it.
    for first_used_before_the_pool in [true, false] {
        let (sender, receiver) = channel();
        let user = thread::spawn(move || {
            if first_used_before_the_pool {
                KEPT.take();
            }
            KEPT.set(HELD.acquire_with(|held| held.0 = Some(sender)).ok());
        });
        user.join().unwrap();
        assert!(receiver.recv().is_err(), "the object was dropped");
    }
}

#[test]
#[expect(non_camel_case_types, non_upper_case_globals)]
fn a_pool_may_be_named_thread_local() {
    pool! {
        thread_local<String>;
    }
    assert_eq!(thread_local::new().name(), "thread_local");
    {
        pool! { static thread_local<String>; }
        assert_eq!(thread_local.name(), "thread_local");
    }
}
