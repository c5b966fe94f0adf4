//! Reaching an object by its handle.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::support::fixed;
use crate::{fill, probes, recycling, spawn, values};

#[test]
fn a_live_handle_reaches_its_object() {
    let (mut pool, _) = probes(fixed(3));
    let handles = fill(&mut pool, 3);
    pool.get_mut(handles[1]).unwrap().value += 10;
    pool[handles[2]].value += 20;
    for (handle, value) in handles.into_iter().zip([0, 11, 22]) {
        assert!(pool.contains(handle));
        assert_eq!(
            (pool.get(handle).unwrap().value, pool[handle].value),
            (value, value)
        );
    }
}

#[test]
fn a_dead_handle_reaches_nothing() {
    let (mut pool, _) = probes(fixed(2));
    let mut dead = fill(&mut pool, 2);
    pool.release_all();
    spawn(&mut pool, 0);
    dead.extend(fill(&mut probes(fixed(100)).0, 100));
    for handle in dead {
        assert!(!pool.contains(handle));
        assert!(pool.get(handle).is_none() && pool.get_mut(handle).is_none());
        assert!(pool.get_disjoint_mut([handle]).is_none());
    }
}

#[test]
fn indexing_with_a_dead_handle_panics_and_names_the_pool() {
    let (mut pool, _) = probes(fixed(1));
    let dead = spawn(&mut pool, 0);
    pool.release(dead);
    let read = catch_unwind(AssertUnwindSafe(|| assert_eq!(pool[dead].value, 0)));
    let write = catch_unwind(AssertUnwindSafe(|| pool[dead].value = 1));
    for result in [read, write] {
        let message = result.unwrap_err().downcast::<String>().unwrap();
        assert!(message.contains("pool `probes`"), "{message}");
        assert!(message.contains(&format!("{dead:?}")), "{message}");
    }
}

#[test]
#[should_panic(expected = "recycled by a spawn under `RecycleOldest`")]
fn indexing_the_life_that_its_own_update_recycled_names_the_cause() {
    let (mut pool, _) = probes(recycling(fixed(1)));
    spawn(&mut pool, 0);
    pool.for_each_handle(|pool, parent| {
        spawn(pool, 1);
        pool[parent].value += 1;
    });
}

#[test]
fn get_disjoint_mut_needs_distinct_live_handles() {
    let (mut pool, _) = probes(fixed(3));
    let [a, b, c] = fill(&mut pool, 3).try_into().unwrap();
    let [third, first] = pool.get_disjoint_mut([c, a]).unwrap();
    (third.value, first.value) = (30, 10);
    assert_eq!(values(&pool), [10, 1, 30]);

    assert!(pool.get_disjoint_mut([]).is_some());
    assert!(pool.get_disjoint_mut([a, b, a]).is_none());
    pool.release(b);
    assert!(pool.get_disjoint_mut([a, c, b]).is_none());
}
