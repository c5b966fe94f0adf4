//! The `static` form of `pool!`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Barrier, LazyLock};
use std::thread;

use pool_core::{Policy, Pooled, SharedPool, pool};

use crate::guard_pools::{assert_reaches_max, hold};
use crate::support::{Call, Enemy, Lab, Probe, doubling};

#[test]
fn a_static_is_a_shared_pool_with_its_declared_options() {
    pool! {
        static LINES<String>;
        static OGRES<Enemy> { name: "ogres", prewarm: 1, max: 2, template: Enemy::new(90, 5) }
    }

    let lines: &'static SharedPool<String> = &LINES;
    assert_eq!((lines.name(), lines.policy()), ("LINES", Policy::new()));
    assert_eq!(format!("{LINES:?}"), format!("{lines:?}"));
    assert_eq!((OGRES.name(), OGRES.policy()), ("ogres", doubling(1, 2)));

    let mut ogre: Pooled<'static, Enemy> = OGRES.acquire().unwrap();
    thread::spawn(move || ogre.health = 1).join().unwrap();
    assert_eq!(*OGRES.acquire().unwrap(), Enemy::new(90, 5));
}

#[test]
fn threads_that_race_to_the_first_use_prewarm_it_once() {
    static LAB: LazyLock<Lab> = LazyLock::new(Lab::default);
    pool! { static PROBES<Probe> { prewarm: 8, max: 20, factory: LAB.factory() } }

    assert_eq!(LAB.count(Call::Build), 0);
    let start = Barrier::new(8);
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| drop((start.wait(), PROBES.acquire().unwrap())));
        }
    });
    assert_eq!((LAB.count(Call::Build), PROBES.free()), (8, 8));
    assert_reaches_max(&PROBES, &LAB);
}

#[test]
fn a_factory_may_use_the_static_that_it_is_prewarming() {
    static INSIDE: AtomicBool = AtomicBool::new(false);
    pool! { static ENEMIES<Enemy> { growth: Fixed, max: 3, factory: enemy } }

    fn enemy() -> Enemy {
        if !INSIDE.swap(true, Relaxed) {
            assert_eq!(ENEMIES.acquire().unwrap().health, 90);
            INSIDE.store(false, Relaxed);
        }
        Enemy::new(90, 5)
    }

    assert!(hold(&ENEMIES, 3).iter().all(|enemy| enemy.health == 90));
}

#[test]
fn a_panic_in_the_first_use_poisons_nothing() {
    static LAB: LazyLock<Lab> = LazyLock::new(Lab::default);
    pool! { static PROBES<Probe> { growth: Fixed, max: 3, factory: LAB.factory() } }

    assert!(LAB.panic_at(1, |call| call == Call::Build, || PROBES.acquire()));
    assert_reaches_max(&PROBES, &LAB);
}
