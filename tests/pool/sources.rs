//! Where a pool's objects and its template come from.

use std::sync::atomic::{AtomicU32, Ordering};

use pool_core::{Pool, Poolable};

use crate::support::{Enemy, doubling, fixed};

/// Checks a pool of one prewarmed enemy through a first life, a second one, and a growth.
#[track_caller]
fn assert_spawns(mut pool: Pool<Enemy>, first: Enemy, grown: Enemy) {
    assert_eq!((pool.capacity(), pool.free()), (1, 1));
    let enemy = pool.spawn().unwrap();
    assert_eq!(pool[enemy], first);
    pool[enemy] = Enemy::new(1, 77);
    pool.release(enemy);
    assert_eq!(pool.spawn_many(9, |_, _, _| {}), 2);
    assert!(pool.values().eq(&[Enemy::new(first.health, 77), grown]));
}

#[test]
fn from_template_clones_and_resets_from_a_template_that_never_changes() {
    let ogre = Enemy::new(90, 5);
    let pool = Pool::from_template("ogres", doubling(1, 2), ogre.clone());
    assert_spawns(pool.unwrap(), ogre.clone(), ogre);
}

#[test]
fn new_uses_the_default_as_template() {
    let pool = Pool::new("enemies", doubling(1, 2));
    assert_spawns(pool.unwrap(), Enemy::default(), Enemy::default());
}

#[test]
fn from_fn_builds_one_extra_object_as_template() {
    let built = AtomicU32::new(0);
    let pool = Pool::from_fn("enemies", doubling(1, 2), move || {
        let number = built.fetch_add(1, Ordering::Relaxed);
        Enemy::new(50 + number, number)
    });
    assert_spawns(pool.unwrap(), Enemy::new(50, 1), Enemy::new(50, 2));
}

#[test]
fn a_type_that_uses_no_template_gets_a_plain_reset() {
    #[derive(Clone)]
    struct Plain(u32);

    impl Poolable for Plain {
        fn reset(&mut self) {
            self.0 = 0;
        }

        fn reset_from(&mut self, _: &Self) {
            unreachable!("`USES_TEMPLATE` is false");
        }
    }

    let mut pool = Pool::from_template("plain", fixed(1), Plain(7)).unwrap();
    let plain = pool.spawn().unwrap();
    assert_eq!(pool[plain].0, 0);
    assert!(pool.release(plain));
}

#[test]
fn for_each_parked_resets_from_the_template_and_keeps_kept_fields() {
    let mut pool = Pool::from_template("ogres", fixed(1), Enemy::new(90, 5)).unwrap();
    pool.for_each_parked(|ogre| *ogre = Enemy::new(1, 6));
    let ogre = pool.spawn().unwrap();
    assert_eq!(pool[ogre], Enemy::new(90, 6));
}
