//! A `static`, which is a `SharedPool`.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pool_core::{SharedPool, pool};

use crate::{Enemy, Socket};

#[test]
fn prewarms_on_first_use_and_only_then() {
    static BUILT: AtomicUsize = AtomicUsize::new(0);
    pool! {
        static SOCKETS<Socket> { prewarm: 3, factory: || { BUILT.fetch_add(1, Relaxed); Socket(1) } }
    }
    assert_eq!(BUILT.load(Relaxed), 0);
    assert_eq!(
        (SOCKETS.free(), SOCKETS.free(), BUILT.load(Relaxed)),
        (3, 3, 3)
    );
}

#[test]
fn is_a_shared_pool_for_every_thread() {
    pool! {
        /// Docs pass through.
        pub(crate) static ORCS<Enemy> { max: 1, template: Enemy { health: 30 } }
        #[cfg(not(test))]
        static ORCS<Missing>;
    }
    let pool: &'static SharedPool<Enemy> = &ORCS;
    let orc = std::thread::spawn(|| ORCS.acquire().unwrap())
        .join()
        .unwrap();
    assert_eq!((orc.health, pool.name()), (30, "ORCS"));
    assert!(pool.acquire().is_err());
    assert_eq!(format!("{ORCS:?}"), format!("{pool:?}"));
}

#[test]
fn its_factory_may_use_it() {
    pool! {
        static SOCKETS<Socket> { name: "sockets", max: 2, factory: || Socket(SOCKETS.max() as u16) }
    }
    assert_eq!(
        (SOCKETS.acquire().unwrap().0, SOCKETS.name()),
        (2, "sockets")
    );
}
