//! A pool that rolls back at random stays equal to one that never did.

use pool_core::{Growth, Policy, Pool, Poolable, Snapshot};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::pool_policies;
use crate::support::random::seeded;

#[derive(Debug, Default, PartialEq, Poolable, serde::Serialize, serde::Deserialize)]
#[poolable(clone)]
struct Unit {
    #[reset]
    story: Vec<usize>,
}

/// The kind of call, and a number for it to use.
type Call = (u8, usize);

fn calls(most: usize) -> impl Strategy<Value = Vec<Call>> {
    vec((0..12_u8, prop_oneof![0..6_usize, 0..300_usize]), 0..most)
}

fn make((kind, number): Call, pool: &mut Pool<Unit>) {
    let some = Vec::from_iter(pool.handles().skip(number % 3).step_by(number % 7 + 1));
    let keep = |_, unit: &mut Unit| {
        unit.story.push(number);
        unit.story.iter().sum::<usize>() % 4 != 0
    };
    match kind {
        0..=3 => _ = pool.spawn_many(number, |nth, _, unit| unit.story.push(nth)),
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
fn lives(pool: &Pool<Unit>) -> Vec<(usize, &Unit)> {
    let lives = pool.iter().chain(pool.oldest_first().into_iter().flatten());
    Vec::from_iter(lives.map(|(handle, unit)| (handle.slot(), unit)))
}

/// Before each of its real calls, the second pool makes some others, and `go_back` undoes them.
fn race(
    policy: Policy,
    script: Vec<(Vec<Call>, Call)>,
    go_back: impl Fn(&mut Pool<Unit>, &Snapshot<Unit>),
) {
    let [mut straight, mut rolling] = [(); 2].map(|()| Pool::new("units", policy).unwrap());
    let mut snapshot = Snapshot::default();
    for (guesses, call) in script {
        if !guesses.is_empty() {
            rolling.snapshot_into(&mut snapshot);
            guesses
                .into_iter()
                .for_each(|guess| make(guess, &mut rolling));
            go_back(&mut rolling, &snapshot);
        }
        make(call, &mut straight);
        make(call, &mut rolling);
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

fn restore(pool: &mut Pool<Unit>, snapshot: &Snapshot<Unit>) {
    pool.restore(snapshot).unwrap();
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn an_ordinary_pool_gives_the_same_slots(policy in pool_policies(), script in scripts()) {
        race(policy, script, restore);
    }

    #[test]
    fn a_stable_pool_gives_the_same_handles(policy in pool_policies(), script in scripts()) {
        race(policy.stable_id(3), script, restore);
    }

    #[test]
    fn so_does_a_new_pool_that_loads_the_save_and_grows_in_another_way(
        policy in pool_policies(),
        script in scripts(),
    ) {
        race(policy.stable_id(3), script, |pool, snapshot| {
            let policy = pool.policy().max(pool.max()).prewarm(0).growth(Growth::Step(3));
            *pool = Pool::new("units", policy).unwrap();
            let save = postcard::to_allocvec(snapshot).unwrap();
            restore(pool, &postcard::from_bytes(&save).unwrap());
        });
    }
}
