//! A pool that rolls back at random stays equal to one that never did.

use std::fmt::Debug;

use pool_core::{Growth, Policy, Pool, Poolable, Snapshot};
use proptest::collection::vec;
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::pool_policies;
use crate::support::random::seeded;

trait Unit:
    Poolable + Clone + Debug + Default + PartialEq + Send + Serialize + DeserializeOwned
{
    /// Adds to its story, and returns the sum of that.
    fn tell(&mut self, number: usize) -> usize;
}

/// Declares a unit for each way in which a snapshot copies.
macro_rules! units {
    ($($(#[$attribute:meta])* $name:ident $fields:tt, $tell:expr;)*) => {$(
        #[derive(Debug, Default, PartialEq, Poolable, Serialize, Deserialize)]
        $(#[$attribute])*
        struct $name $fields;

        impl Unit for $name {
            fn tell(&mut self, number: usize) -> usize {
                $tell(&mut self.0, number)
            }
        }
    )*};
}

units! {
    #[poolable(clone)] Heap(#[reset] Vec<usize>), push;
    #[derive(Clone, Copy)] Plain(#[reset] usize), add;
    #[derive(Clone, Copy)] Kept(#[reset] usize, #[keep] u8), add;
    #[derive(Clone, Copy)] #[repr(align(16))] Aligned(#[reset] usize), add;
}

fn push(story: &mut Vec<usize>, number: usize) -> usize {
    story.push(number);
    story.iter().sum()
}

fn add(sum: &mut usize, number: usize) -> usize {
    *sum += number;
    *sum
}

/// The kind of call, and a number for it to use.
type Call = (u8, usize);

fn calls(most: usize) -> impl Strategy<Value = Vec<Call>> {
    vec((0..12_u8, prop_oneof![0..6_usize, 0..300_usize]), 0..most)
}

fn make<T: Unit>((kind, number): Call, pool: &mut Pool<T>) {
    let some = Vec::from_iter(pool.handles().skip(number % 3).step_by(number % 7 + 1));
    // A few die, or nearly all, as after a burst.
    let keep = |_, unit: &mut T| (unit.tell(number) % 9 == 0) == (number % 2 == 0);
    match kind {
        0..=3 => _ = pool.spawn_many(number, |nth, _, unit| _ = unit.tell(nth)),
        4 => some.iter().for_each(|&handle| _ = pool.release(handle)),
        5 => some
            .iter()
            .for_each(|&handle| _ = pool.release_later(handle)),
        6 => _ = pool.flush(),
        7 => pool.retain(keep),
        8 => pool.par_retain(keep),
        9 if number % 2 == 0 => _ = pool.trim(),
        9 => _ = pool.trim_to(number / 2),
        10 => pool.reserve(number).unwrap(),
        _ => pool.release_all(),
    }
}

/// Each object's slot and story: in slot order, and then in spawn order.
fn lives<T>(pool: &Pool<T>) -> Vec<(usize, &T)> {
    let lives = pool.iter().chain(pool.oldest_first().into_iter().flatten());
    Vec::from_iter(lives.map(|(handle, unit)| (handle.slot(), unit)))
}

/// How a pool returns to a snapshot.
#[derive(Clone, Copy)]
enum Back {
    Restore,
    /// A new pool loads the save, and grows in another way.
    Load,
}

fn go_back<T: Unit>(back: Back, pool: &mut Pool<T>, snapshot: &Snapshot<T>) {
    match back {
        Back::Restore => pool.restore(snapshot).unwrap(),
        Back::Load => {
            let policy = pool.policy().max(pool.max()).prewarm(0);
            *pool = Pool::new("units", policy.growth(Growth::Step(3))).unwrap();
            let save = postcard::to_allocvec(snapshot).unwrap();
            pool.restore(&postcard::from_bytes(&save).unwrap()).unwrap();
        }
    }
}

type Script = [(Vec<Call>, Call)];

fn race(policy: Policy, script: &Script, back: Back) {
    let races = [
        race_of::<Heap>,
        race_of::<Plain>,
        race_of::<Kept>,
        race_of::<Aligned>,
    ];
    races.iter().for_each(|race| race(policy, script, back));
}

/// Before each of its real calls, the second pool makes some others, and goes back.
fn race_of<T: Unit>(policy: Policy, script: &Script, back: Back) {
    let [mut straight, mut rolling] = [(); 2].map(|()| Pool::new("units", policy).unwrap());
    let (mut snapshot, mut copy) = (Snapshot::<T>::default(), Snapshot::default());
    for (step, (guesses, call)) in script.iter().enumerate() {
        if !guesses.is_empty() {
            rolling.snapshot_into(&mut snapshot);
            copy.clone_from(&snapshot);
            assert!(copy == snapshot && snapshot.iter().eq(rolling.iter()));
            guesses.iter().for_each(|&it| make(it, &mut rolling));
            go_back(back, &mut rolling, [&snapshot, &copy][step % 2]);
        }
        make(*call, &mut straight);
        make(*call, &mut rolling);
        pool_core::__private::check_invariants(&rolling);
        assert!(rolling.stats().peak >= rolling.in_use());
        assert_eq!(lives(&straight), lives(&rolling));
        if policy.get_stable_id().is_some() {
            assert!(straight.handles().eq(rolling.handles()));
            assert_eq!(straight.snapshot(), rolling.snapshot());
        }
    }
}

fn scripts() -> impl Strategy<Value = Vec<(Vec<Call>, Call)>> {
    vec((calls(3), (0..12_u8, 0..150_usize)), 0..30)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn an_ordinary_pool_gives_the_same_slots(policy in pool_policies(), script in scripts()) {
        race(policy, &script, Back::Restore);
    }

    #[test]
    fn a_stable_pool_gives_the_same_handles(policy in pool_policies(), script in scripts()) {
        race(policy.stable_id(3), &script, Back::Restore);
    }

    #[test]
    fn so_does_a_new_pool_that_loads_the_save_and_grows_in_another_way(
        policy in pool_policies(),
        script in scripts(),
    ) {
        race(policy.stable_id(3), &script, Back::Load);
    }
}
