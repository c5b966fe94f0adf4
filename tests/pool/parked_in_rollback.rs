//! A rollback leaves the parked objects as they are, however full the pool is.
//!
//! The objects here are plain data, which a snapshot may copy as one block.

use std::cell::Cell;
use std::collections::HashSet;

use pool_core::{Policy, Pool, Poolable};

use crate::support::{inject_panic, panicked};

const SLOTS: usize = 200;
const FREE_COUNTS: [usize; 5] = [1, 20, 40, 100, 199];

fn policy() -> Policy {
    Policy::new().prewarm(SLOTS).max(SLOTS).stable_id(1)
}

/// Fills the pool, and frees `free` of the slots below the highest.
fn scatter<T: Poolable>(pool: &mut Pool<T>, free: usize) {
    assert_eq!(pool.spawn_many(SLOTS, |_, _, _| {}), SLOTS);
    let mut handles = Vec::from_iter(pool.handles().take(SLOTS - 1));
    fastrand::Rng::with_seed(1).shuffle(&mut handles);
    handles[..free].iter().for_each(|&it| _ = pool.release(it));
}

/// What `read` finds in the object of each next spawn, until the pool is full.
fn next_lives<T: Poolable>(pool: &mut Pool<T>, read: impl Fn(&mut T) -> u32) -> Vec<u32> {
    let mut found = Vec::new();
    _ = pool.spawn_many(pool.free(), |_, _, object| found.push(read(object)));
    found
}

/// `state` finds a number that outlasts a reset.
fn assert_left_alone<T: Poolable + Clone + Default>(state: fn(&mut T) -> &mut u32) {
    for free in FREE_COUNTS {
        let [mut pool, mut other] = [(); 2].map(|()| Pool::<T>::new("", policy()).unwrap());
        pool.for_each_parked(|object| *state(object) = 1);
        other.for_each_parked(|object| *state(object) = 7);
        scatter(&mut pool, free);
        let saved = pool.snapshot();

        // Half of the free slots stay so, and the restore displaces the others' lives.
        _ = pool.spawn_many(free / 2, |_, _, _| {});
        pool.for_each_parked(|object| *state(object) = 2);
        let guessed = pool.iter_mut().filter(|life| saved.get(life.0).is_none());
        guessed.for_each(|(_, object)| *state(object) = 2);

        for (pool, own) in [(&mut pool, 2), (&mut other, 7)] {
            pool.restore(&saved).unwrap();
            assert!(pool.values_mut().all(|object| *state(object) == 1));
            assert_eq!(next_lives(pool, |it| *state(it)), vec![own; free]);
        }
    }
}

#[derive(Clone, Copy, Default, Poolable)]
struct Sprite(#[reset] u32, #[keep] u32);

#[test]
fn a_kept_field_stays_at_any_depth() {
    #[derive(Clone, Copy, Default, Poolable)]
    struct Ship(#[reset] u32, #[reset(nested)] Sprite);

    #[derive(Clone, Copy, Poolable)]
    #[poolable(default)]
    enum Look {
        #[reset]
        Shown(#[reset(nested)] Sprite),
    }

    assert_left_alone::<Sprite>(|it| &mut it.1);
    assert_left_alone::<Ship>(|it| &mut it.1.1);
    assert_left_alone::<[Sprite; 2]>(|it| &mut it[1].1);
    assert_left_alone::<(Clean, Sprite)>(|it| &mut it.1.1);
    assert_left_alone::<Look>(|Look::Shown(it)| &mut it.1);
}

#[test]
fn so_does_whatever_the_users_own_code_keeps() {
    #[derive(Clone, Copy, Default)]
    struct ByHand(u32);

    impl ByHand {
        const fn clear(&mut self) {}
    }

    impl Poolable for ByHand {
        fn reset(&mut self) {}
    }

    #[derive(Clone, Copy, Default, Poolable)]
    struct With(#[reset(with = ByHand::clear)] ByHand);

    #[derive(Clone, Copy, Default, Poolable)]
    struct Cleared(#[reset(clear)] ByHand);

    assert_left_alone::<ByHand>(|it| &mut it.0);
    assert_left_alone::<With>(|it| &mut it.0.0);
    assert_left_alone::<Cleared>(|it| &mut it.0.0);
}

#[test]
fn so_does_a_kept_variant() {
    #[derive(Clone, Copy, Default, Poolable)]
    #[poolable(keep_variant)]
    enum Team {
        #[default]
        Red,
        Blue(#[reset] u32),
    }

    let mut pool: Pool<Team> = Pool::new("", policy()).unwrap();
    scatter(&mut pool, 20);
    let saved = pool.snapshot();
    pool.for_each_parked(|team| *team = Team::Blue(0));
    pool.restore(&saved).unwrap();
    let is_blue = |team: &mut Team| matches!(team, Team::Blue(_)).into();
    assert_eq!(next_lives(&mut pool, is_blue), [1; 20]);
}

#[derive(Clone, Copy, Default, Poolable)]
struct Clean {
    #[reset(template)]
    health: u32,
    #[reset]
    damage: u32,
}

#[test]
fn another_pools_template_stays_out() {
    let clean = |health| Pool::from_template("", policy(), Clean { health, damage: 0 }).unwrap();
    for free in FREE_COUNTS {
        let (mut orcs, mut trolls) = (clean(10), clean(90));
        scatter(&mut orcs, free);
        _ = trolls.spawn_many(SLOTS / 2, |_, _, troll| troll.damage = 5);
        trolls.restore(&orcs.snapshot()).unwrap();
        assert!(trolls.values().all(|orc| orc.health == 10));
        let next = next_lives(&mut trolls, |it| it.health + it.damage);
        assert_eq!(next, vec![90; free]);
    }
}

#[test]
fn so_does_what_a_template_fields_own_clone_from_keeps() {
    #[derive(Default)]
    struct Texture(u32);

    impl Clone for Texture {
        fn clone(&self) -> Self {
            Self(self.0)
        }

        fn clone_from(&mut self, _: &Self) {}
    }

    #[derive(Clone, Default, Poolable)]
    struct Tile(#[reset(template)] Texture);

    let tiles = |id| Pool::from_template("", policy(), Tile(Texture(id))).unwrap();
    let (mut theirs, mut ours) = (tiles(1), tiles(2));
    scatter(&mut theirs, 20);
    ours.restore(&theirs.snapshot()).unwrap();
    assert_eq!(next_lives(&mut ours, |it| it.0.0), [2; 20]);
}

thread_local! {
    static LAST_ID: Cell<u32> = const { Cell::new(0) };
    /// How many clones succeed before one panics.
    static CLONES: Cell<usize> = const { Cell::new(usize::MAX) };
}

#[test]
fn an_id_that_a_default_drew_is_not_given_twice() {
    #[derive(Clone, Copy)]
    struct Id(u32);

    impl Default for Id {
        fn default() -> Self {
            Self(LAST_ID.replace(LAST_ID.get() + 1))
        }
    }

    #[derive(Clone, Copy, Default, Poolable)]
    struct Order(#[reset] Id);

    let mut pool: Pool<Order> = Pool::new("", policy()).unwrap();
    scatter(&mut pool, 20);
    let (saved, mut ids) = (pool.snapshot(), HashSet::new());
    for _ in 0..3 {
        ids.extend(next_lives(&mut pool, |it| it.0.0));
        pool.restore(&saved).unwrap();
    }
    assert_eq!(ids.len(), 3 * 20);
}

#[test]
fn a_clone_that_panics_leaves_nothing_of_the_snapshot() {
    #[derive(Default, Poolable)]
    struct Fragile(#[reset(template)] u32);

    impl Clone for Fragile {
        fn clone(&self) -> Self {
            if CLONES.replace(CLONES.get().wrapping_sub(1)) == 0 {
                inject_panic();
            }
            Self(self.0)
        }
    }

    for (free, clones) in [(20, 0), (20, 150), (100, 70)] {
        let [mut theirs, mut ours] =
            [1, 2].map(|own| Pool::from_template("", policy(), Fragile(own)).unwrap());
        scatter(&mut theirs, free);
        let mut saved = theirs.snapshot();

        CLONES.set(clones);
        assert!(panicked(|| theirs.snapshot_into(&mut saved)));
        assert!(saved.is_empty() && theirs.handles().all(|it| saved.get(it).is_none()));
        assert!(saved.clone().is_empty() && ours.restore(&saved).is_err());
        theirs.snapshot_into(&mut saved);
        assert!(saved.iter().map(|life| life.0).eq(theirs.handles()));

        CLONES.set(clones);
        assert!(panicked(|| _ = ours.restore(&saved)));
        pool_core::__private::check_invariants(&ours);
        assert_eq!(next_lives(&mut ours, |it| it.0), [2; SLOTS]);
    }
}
