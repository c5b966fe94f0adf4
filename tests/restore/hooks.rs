//! A life that arrives whole gets `on_spawn_loaded`, as do the lives inside it.

use std::cell::RefCell;
use std::sync::{Mutex, RwLock};

use pool_core::restorable::Restorable;
use pool_core::{Pool, PoolOption, PoolVec, Poolable, pool};

use crate::support::{inject_panic, panicked};

thread_local!(static CALLS: RefCell<String> = RefCell::default());

/// `+a` for each `on_spawn` that `work` causes, and `-a` for each `on_despawn`.
fn calls(work: impl FnOnce()) -> String {
    CALLS.take();
    work();
    CALLS.take()
}

#[derive(Default, Poolable, serde::Deserialize)]
#[poolable(clone, on_spawn = Self::begin, on_despawn = Self::end)]
#[poolable(on_spawn_loaded = Self::begin)]
#[serde(default)]
struct Part {
    #[reset]
    name: char,
    #[reset(nested)]
    parts: PoolVec<Part>,
    #[reset(clear)]
    extra: Box<PoolOption<Part>>,
}

impl Part {
    fn begin(&mut self) {
        if self.name == '!' {
            inject_panic();
        }
        CALLS.with_borrow_mut(|calls| calls.extend(['+', self.name]));
    }

    fn end(&mut self) {
        CALLS.with_borrow_mut(|calls| calls.extend(['-', self.name]));
    }
}

fn part(ron: &str) -> Part {
    ron::from_str(ron).unwrap()
}

const SHIP: &str = "(name: 's', parts: [(name: 'a', parts: [(name: 'b')]), (name: 'c')], \
                    extra: Some((name: 'x')))";

pool! { Ships<Part> { stable_id: 1 } }

#[derive(Default, Restorable)]
struct World {
    #[restore(nested)]
    ships: Ships,
}

/// A save of these ships, whose hooks have not run.
fn save(ships: &[&str]) -> WorldSnapshot {
    let mut texts = pool!(<String> { stable_id: 1 });
    _ = texts.spawn_many(ships.len(), |n, _, text| text.push_str(ships[n]));
    WorldSnapshot {
        ships: texts.snapshot().map(|text| part(&text)),
    }
}

#[test]
fn loading_ends_the_old_lives_and_begins_the_new_from_the_inside_out() {
    let (mut world, saved) = (World::default(), save(&[SHIP, "(name: 't')"]));
    world.ships.spawn_with(|ship| ship.name = 'o').unwrap();
    let (begun, ended) = ("+b+a+c+x+s+t", "-s-a-b-c-x-t");
    let mut load = || calls(|| world.restore_with_hooks(&saved).unwrap());
    assert_eq!(load(), format!("-o{begun}"));
    assert_eq!(load(), format!("{ended}{begun}"));
    assert_eq!(calls(|| world.restore(&saved).unwrap()), "");
    assert_eq!(calls(|| drop(world)), ended);
}

#[test]
fn a_plain_on_spawn_leaves_the_elements_alone() {
    assert_eq!(calls(|| part(SHIP).on_spawn()), "+s");
}

#[test]
fn after_a_panic_the_lives_that_never_began_get_no_on_despawn() {
    let mut world = World::default();
    let saved = save(&["(name: 'a')", "(name: '!')", "(name: 'c')"]);
    let load = || assert!(panicked(|| world.restore_with_hooks(&saved)));
    assert_eq!(calls(load), "+a");
    assert_eq!(calls(|| drop(world)), "-a");

    let mut parts = part("(parts: [(name: 'a'), (name: '!'), (name: 'c')])").parts;
    assert_eq!(
        calls(|| assert!(panicked(|| parts.on_spawn_loaded()))),
        "+a"
    );
    assert_eq!(
        (calls(|| parts.clear()), parts.capacity()),
        ("-a".into(), 1)
    );
}

#[test]
fn every_wrapper_and_enum_forwards_it() {
    #[derive(Poolable)]
    enum Started {
        #[reset]
        Holding(#[reset(nested)] Part),
    }
    #[derive(Poolable)]
    #[poolable(keep_variant)]
    enum Kept {
        Holding(#[reset(clear, max_capacity = 4)] PoolVec<Part>),
    }

    let new = || part("(name: 'o', parts: [(name: 'i')])");
    let mut wrapped = (
        Box::new(new()),
        [new()],
        Box::<[Part]>::from([new()]),
        RefCell::new(new()),
        Mutex::new(new()),
        RwLock::new(new()),
        Started::Holding(new()),
        Kept::Holding(new().parts),
    );
    assert_eq!(calls(|| wrapped.on_spawn_loaded()), "+i+o".repeat(7) + "+i");
}

#[test]
fn on_spawn_never_runs_over_loaded_data() {
    #[derive(Clone, Default, Poolable)]
    #[poolable(on_spawn = Self::heal, on_spawn_loaded = Self::count)]
    struct Boss {
        #[reset]
        health: u32,
        #[reset]
        loads: u32,
        #[reset(nested)]
        shield: Shield,
    }
    impl Boss {
        fn heal(&mut self) {
            self.health = 500;
        }
        fn count(&mut self) {
            self.loads += 1;
        }
    }

    let mut bosses = pool!(<Boss>);
    let handle = bosses.spawn().unwrap();
    let boss = &mut bosses[handle];
    assert_eq!((boss.health, boss.shield.0, boss.loads), (500, 50, 0));
    (boss.health, boss.shield.0) = (7, 1);
    bosses.restore_with_hooks(&bosses.snapshot()).unwrap();
    let boss = &bosses[handle];
    assert_eq!((boss.health, boss.shield.0, boss.loads), (7, 1, 1));
}

#[derive(Clone, Default, Poolable)]
#[poolable(on_spawn = charge, on_spawn_loaded = skip)]
struct Shield(#[reset] u32);

fn charge(shield: &mut Shield) {
    shield.0 = 50;
}

#[test]
#[should_panic = "`Undecided` is loaded, by `restore_with_hooks` or `decode`, and its `on_spawn`"]
fn a_load_that_the_build_cannot_see_panics() {
    #[derive(Clone, Default, Poolable)]
    #[poolable(on_spawn = Self::begin)]
    struct Undecided;
    impl Undecided {
        fn begin(&mut self) {}
    }

    #[derive(Clone, Default)]
    struct ByHand(Undecided);
    impl Poolable for ByHand {
        fn reset(&mut self) {
            self.0.reset();
        }
        fn on_spawn_loaded(&mut self) {
            self.0.on_spawn_loaded();
        }
    }

    let mut pool = pool!(<ByHand>);
    pool.spawn().unwrap();
    pool.restore_with_hooks(&pool.snapshot()).unwrap();
}

#[test]
fn a_hook_written_by_hand_runs_and_may_overwrite_what_was_loaded() {
    #[derive(Clone, Default)]
    struct Counter(u32);
    impl Poolable for Counter {
        fn reset(&mut self) {
            self.0 = 0;
        }
        fn on_spawn(&mut self) {
            self.0 += 1;
        }
    }

    let mut counters: Pool<Counter> = pool!(<Counter>);
    let counter = counters.spawn().unwrap();
    counters.restore_with_hooks(&counters.snapshot()).unwrap();
    assert_eq!(counters[counter].0, 2);
}
