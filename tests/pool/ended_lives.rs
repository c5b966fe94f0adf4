//! A snapshot that is written over holds nothing of a life that has ended.

use std::cell::Cell;
use std::rc::Rc;

use pool_core::{Policy, Pool, PoolVec, Poolable, Snapshot};

use crate::support::{inject_panic, panicked};

thread_local! {
    static RULES_RUN: Cell<usize> = const { Cell::new(0) };
    /// Makes the next rule or clone panic.
    static TRAP: Cell<bool> = const { Cell::new(false) };
}

#[derive(Default)]
struct Trap;

impl Clone for Trap {
    fn clone(&self) -> Self {
        if TRAP.take() { inject_panic() } else { Self }
    }
}

#[derive(Default, Poolable)]
#[poolable(clone)]
struct Player {
    #[reset(with = count)]
    trap: Trap,
    #[reset]
    connection: Option<Rc<()>>,
    #[reset(nested)]
    friends: PoolVec<Self>,
}

fn count(trap: &mut Trap) {
    *trap = trap.clone();
    RULES_RUN.set(RULES_RUN.get() + 1);
}

fn players() -> Pool<Player> {
    Pool::new("players", Policy::new().prewarm(0)).unwrap()
}

/// Ends five lives that a snapshot holds, and has `end` write over it.
fn assert_forgotten(end: impl FnOnce(&mut Pool<Player>, &mut Snapshot<Player>)) {
    let (mut pool, connection) = (players(), Rc::new(()));
    let joined = pool.spawn_many(5, |_, _, player| {
        player.connection = Some(connection.clone());
        player
            .friends
            .push_with(|friend| friend.connection = Some(connection.clone()));
    });
    let mut snapshot = pool.snapshot();
    assert_eq!(Rc::strong_count(&connection), 1 + 4 * joined);
    end(&mut pool, &mut snapshot);
    assert!(snapshot.iter().all(|(_, it)| it.connection.is_none()));
    drop(pool);
    assert_eq!(Rc::strong_count(&connection), 1);
}

#[test]
fn whether_the_slot_is_free_unused_trimmed_or_live_again() {
    let endings: [fn(&mut Pool<Player>); 5] = [
        |pool| pool.retain(|_, _| false),
        |pool| pool.release_all(),
        |pool| _ = (pool.release_all(), pool.trim_to(2)),
        |pool| _ = (pool.release_all(), pool.spawn()),
        |pool| *pool = players(),
    ];
    for end in endings {
        assert_forgotten(|pool, snapshot| {
            end(pool);
            let rules_run = RULES_RUN.get();
            pool.snapshot_into(snapshot);
            assert_eq!(RULES_RUN.get(), rules_run);
        });
    }
}

#[test]
fn an_elements_rules_run_once_whether_or_not_its_list_keeps_it() {
    let mut pool = players();
    let player = pool.spawn().unwrap();
    let mut snapshot = Snapshot::default();
    let removals: [fn(&mut PoolVec<Player>); 3] = [
        |friends| _ = friends.pop(),
        PoolVec::clear,
        |friends| *friends = PoolVec::new(),
    ];
    for remove in removals {
        (0..3).for_each(|_| _ = pool[player].friends.push_with(|_| {}));
        pool.snapshot_into(&mut snapshot);
        let mut copy = snapshot.clone();
        remove(&mut pool[player].friends);
        let rules_run = RULES_RUN.get();
        pool.snapshot_into(&mut snapshot);
        copy.clone_from(&snapshot);
        let left = copy.get(player).unwrap().friends.len();
        assert_eq!(
            (left, RULES_RUN.get()),
            (pool[player].friends.len(), rules_run)
        );
    }

    pool[player].friends.push_with(|_| {});
    let rules_run = RULES_RUN.get();
    pool.restore(&snapshot).unwrap();
    assert_eq!(RULES_RUN.get(), rules_run + 1);
}

#[test]
fn when_another_snapshot_is_cloned_over_it() {
    for has_seen_the_slots in [false, true] {
        assert_forgotten(|pool, snapshot| {
            let mut later = if has_seen_the_slots {
                pool.snapshot()
            } else {
                Snapshot::default()
            };
            pool.retain(|_, _| false);
            pool.spawn().unwrap();
            pool.snapshot_into(&mut later);
            snapshot.clone_from(&later);
            assert_eq!(snapshot.len(), 1);
        });
    }
}

#[test]
fn after_a_panic_in_a_rule_or_a_clone() {
    assert_forgotten(|pool, snapshot| {
        TRAP.set(true);
        assert!(panicked(|| pool.release_all()));
        pool.retain(|_, _| false);
        pool.snapshot_into(snapshot);
    });
    assert_forgotten(|pool, snapshot| {
        pool.release_all();
        TRAP.set(true);
        assert!(panicked(|| pool.snapshot_into(snapshot)));
        pool.snapshot_into(snapshot);
    });
}
