//! Enums: one variant that every life starts in, or `keep_variant`.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use pool_core::{Poolable, pool, poolable};

use crate::{Bare, reset};

#[derive(Clone, Debug, PartialEq, Poolable)]
struct Health(#[reset(template)] u8);

impl Default for Health {
    fn default() -> Self {
        Self(100)
    }
}

#[derive(Clone, Debug, PartialEq, Poolable)]
#[poolable(default)]
enum Brain {
    Dead,
    #[reset]
    Patrol {
        #[reset]
        route: Vec<u8>,
        #[reset = 3]
        pause: u8,
        #[reset = "calm"]
        mood: String,
        #[reset(template)]
        speed: u8,
        #[reset(nested)]
        health: Health,
    },
    Chase(u32, String),
}

fn patrol(route: &[u8], speed: u8, health: u8) -> Brain {
    Brain::Patrol {
        route: route.into(),
        pause: 3,
        mood: "calm".into(),
        speed,
        health: Health(health),
    }
}

#[test]
fn every_life_starts_the_same_wherever_the_last_one_ended() {
    let ends = [Brain::Dead, patrol(&[1], 1, 1), Brain::Chase(1, "x".into())];
    for (template, start) in [
        (None, patrol(&[], 0, 100)),
        (Some(Brain::Dead), patrol(&[], 0, 100)),
        (Some(patrol(&[9], 7, 50)), patrol(&[], 7, 50)),
    ] {
        for mut brain in ends.clone() {
            match &template {
                Some(template) => brain.reset_from(template),
                None => brain.reset(),
            }
            assert_eq!(brain, start, "with the template {template:?}");
        }
    }
    assert_eq!(Brain::default(), patrol(&[], 0, 100));
}

#[test]
fn a_life_that_ends_in_the_start_variant_keeps_its_buffers() {
    let mut brain = patrol(&[1, 2], 0, 0);
    let ((), usage) = heap_meter::measure(|| brain.reset());
    assert_eq!((usage.allocations, usage.bytes), (0, 0));
}

#[test]
fn each_rule_runs_once_and_in_order_either_way() {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    #[derive(Debug, PartialEq, Poolable)]
    enum Tickets {
        #[reset]
        Held(
            #[reset(with = |n| *n = NEXT.fetch_add(1, Relaxed))] u32,
            #[reset(NEXT.fetch_add(1, Relaxed))] u32,
        ),
        Lost,
    }
    assert_eq!(reset(Tickets::Lost), Tickets::Held(0, 1));
    assert_eq!(reset(Tickets::Held(9, 9)), Tickets::Held(2, 3));
}

#[derive(Clone, Debug, PartialEq, Poolable)]
#[poolable(keep_variant)]
enum Weapon {
    Fists,
    Bow(
        #[reset(template)] u8,
        #[reset(clear, max_capacity = 8)] Vec<u8>,
    ),
    Wand {
        #[keep]
        sprite: u8,
        #[reset(template)]
        mana: u8,
    },
}

#[test]
fn keep_variant_resets_the_fields_of_whichever_variant_it_is() {
    assert_eq!(reset(Weapon::Fists), Weapon::Fists);
    assert_eq!(reset(Weapon::Bow(1, vec![1])), Weapon::Bow(0, vec![]));
    assert_eq!(
        reset(Weapon::Wand { sprite: 4, mana: 1 }),
        Weapon::Wand { sprite: 4, mana: 0 }
    );
}

#[test]
fn a_template_applies_only_to_its_own_variant() {
    let mut bows = pool!(<Weapon> { template: Weapon::Bow(12, vec![]), max: 1 });
    let mut next_after = |end: Weapon| {
        let first = bows.spawn_with(|weapon| *weapon = end).unwrap();
        bows.release(first);
        let second = bows.spawn().unwrap();
        let next = bows[second].clone();
        bows.release(second);
        next
    };
    assert_eq!(next_after(Weapon::Bow(0, vec![1])), Weapon::Bow(12, vec![]));
    assert_eq!(
        next_after(Weapon::Wand { sprite: 1, mana: 5 }),
        Weapon::Wand { sprite: 1, mana: 0 }
    );
}

#[test]
fn hooks_reach_the_fields_of_the_current_variant() {
    #[derive(Debug, Default, PartialEq, Poolable)]
    #[poolable(on_spawn = Self::begin, on_despawn = Self::end)]
    struct Log(#[keep] String);
    impl Log {
        fn begin(&mut self) {
            self.0.push('+');
        }
        fn end(&mut self) {
            self.0.push('-');
        }
    }
    #[derive(Debug, PartialEq, Poolable)]
    #[poolable(on_spawn = Self::note, on_despawn = Self::note)]
    enum State {
        #[reset]
        Start(#[reset(nested)] Log),
        Other(Log),
    }
    impl State {
        fn note(&mut self) {
            let (Self::Start(log) | Self::Other(log)) = self;
            log.0.push('o');
        }
    }
    let live = |mut state: State| {
        state.on_spawn();
        state.on_despawn();
        state
    };
    assert_eq!(
        live(State::Start(Log::default())),
        State::Start(Log("+oo-".into()))
    );
    assert_eq!(
        live(State::Other(Log::default())),
        State::Other(Log("oo".into()))
    );
}

#[test]
fn only_fields_with_rules_are_bounded() {
    #[derive(Debug, PartialEq, Poolable)]
    #[poolable(default)]
    enum Slot<'a, A, B, C, const N: usize> {
        #[reset]
        Empty(
            #[reset(nested)] A,
            #[reset(None)] Option<B>,
            #[reset(with = |_| ())] C,
        ),
        Full(&'a B, [B; N]),
    }
    let full = Slot::<String, _, u8, 1>::Full(&Bare(1), [Bare(2)]);
    assert_eq!(reset(full), Slot::default());
}

#[test]
fn types_that_hold_each_other_through_an_enum() {
    #[derive(Debug, PartialEq, Poolable)]
    #[poolable(keep_variant)]
    enum Tree {
        Leaf(#[reset] u8),
        Fork(#[reset(nested)] Box<Fork>),
    }
    #[derive(Debug, PartialEq, Poolable)]
    struct Fork(#[reset(nested)] Tree, #[reset(nested)] Tree);
    let tree = |n| Tree::Fork(Box::new(Fork(Tree::Leaf(n), Tree::Leaf(n))));
    let mut trees = pool!(<Tree> { factory: move || tree(0), max: 1 });
    let used = trees.spawn_with(|it| *it = tree(9)).unwrap();
    trees.release(used);
    let handle = trees.spawn().unwrap();
    assert_eq!(trees[handle], tree(0));
}

#[test]
fn unusual_shapes() {
    #[derive(Debug, PartialEq, Poolable)]
    #[poolable(keep_variant, clone)]
    enum Never {}
    #[derive(Debug, PartialEq, Poolable)]
    #[poolable(clone)]
    enum Only {
        #[reset]
        One(#[reset = 1] u8),
    }
    #[derive(Debug, Default, PartialEq, Poolable)]
    #[repr(u8)]
    enum Numbered {
        #[default]
        A = 4,
        #[reset]
        B = 9,
    }
    #[derive(Debug, PartialEq, Poolable)]
    enum Dropping {
        #[reset]
        Start(#[reset] String),
        End,
    }
    impl Drop for Dropping {
        fn drop(&mut self) {}
    }
    assert_eq!(None::<Never>.map(reset), None);
    assert_eq!(reset(Only::One(5).clone()), Only::One(1));
    assert_eq!(reset(Numbered::default()) as u8, 9);
    assert_eq!(reset(Dropping::End), Dropping::Start(String::new()));
}

#[test]
fn cfg_fragments_and_the_attribute_macro() {
    macro_rules! make {
        ($mark:meta, $variant:ident, $ty:ty, $value:expr) => {
            #[poolable]
            #[derive(Debug, PartialEq)]
            enum Made {
                #[cfg(not(test))]
                #[reset]
                Absent(Missing),
                #[cfg_attr(test, $mark)]
                $variant(#[cfg(not(test))] Missing, #[reset = -$value] $ty),
                Other,
            }
        };
    }
    make!(reset, Start, i8, 1 + 2);
    assert_eq!(reset(Made::Other), Made::Start(-3));
    assert_eq!(reset(Made::Start(0)), Made::Start(-3));
}

#[test]
fn a_rule_cannot_see_the_fields_beside_it() {
    fn route() -> u8 {
        7
    }
    #[derive(Debug, PartialEq, Poolable)]
    #[poolable(keep_variant)]
    enum Walk {
        Along {
            #[keep]
            route: u8,
            #[reset(route())]
            step: u8,
        },
    }
    assert_eq!(
        reset(Walk::Along { route: 1, step: 1 }),
        Walk::Along { route: 1, step: 7 }
    );
}
