//! A panic at every call into user code that `Pools` can make.

use pool_core::{Policy, PoolId, Pools};

use crate::panic_message;
use crate::tracked::{self, Tracked};

type Object = Tracked<'a'>;

const SIZE: usize = 4;
const POLICY: Policy = Policy::new().max(SIZE);

/// Four pools, the second persisted. Each has three live objects, two of them marked.
fn scene() -> (Pools, [PoolId<Object>; 4]) {
    tracked::restart();
    let mut pools = Pools::new();
    let ids =
        ["a", "kept", "c", "d"].map(|name| pools.create(name, POLICY, Object::new()).unwrap());
    pools.persist(ids[1]);
    for pool in pools.of_type_mut::<Object>() {
        _ = pool.spawn_many(3, |_, _, object| object.value = 7);
        pool.handles().take(2).for_each(|handle| {
            pool.release_later(handle);
        });
    }
    (pools, ids)
}

/// For each of the `calls` that `operation` makes: panics there, lets `check` look, runs it again,
/// and requires pools that are whole, with these numbers in use.
fn panic_at_each_call(
    calls: usize,
    operation: impl Fn(&mut Pools),
    check: impl Fn(usize, &Pools, [PoolId<Object>; 4]),
    in_use_at_end: &[usize],
) {
    for call in 0..calls {
        let (mut pools, ids) = scene();
        tracked::panic_after(call);
        assert_eq!(panic_message(|| operation(&mut pools)), "injected");
        check(call, &pools, ids);

        operation(&mut pools);
        assert_eq!(
            in_use(&pools),
            in_use_at_end,
            "after a panic in call {call}"
        );
        for pool in pools.of_type_mut::<Object>() {
            _ = pool.spawn_many(SIZE, |_, _, object| assert_eq!(object.value, 0));
            assert!(pool.at_cap());
        }
        drop(pools);
        let counts = tracked::counts();
        assert_eq!(counts.drops, counts.builds);
        assert!(counts.despawns <= counts.spawns);
    }

    // There is no further call that the loop missed.
    let (mut pools, _) = scene();
    tracked::panic_after(calls);
    operation(&mut pools);
    tracked::restart();
}

fn in_use(pools: &Pools) -> Vec<usize> {
    pools.stats().map(|(_, stats)| stats.in_use).collect()
}

/// Each life ends in two calls, and the one that panicked has ended too, with one hook.
fn ended_up_to(call: usize, pools: &Pools, _: [PoolId<Object>; 4]) {
    let ended = call / 2 + 1;
    assert_eq!(in_use(pools).iter().sum::<usize>(), 12 - ended);
    assert_eq!(tracked::counts().despawns, ended);
}

#[test]
fn in_flush() {
    let flush = |pools: &mut Pools| _ = pools.flush();
    panic_at_each_call(4 * 2 * 2, flush, ended_up_to, &[1; 4]);
}

#[test]
fn in_release_all() {
    panic_at_each_call(4 * 3 * 2, Pools::release_all, ended_up_to, &[0; 4]);
}

#[test]
fn in_unload_scene() {
    // Three hooks and resets, then the drops of the objects and the template.
    const CALLS_PER_POOL: usize = 3 * 2 + SIZE + 1;
    let stopped_at_that_pool = |call, pools: &Pools, ids: [PoolId<Object>; 4]| {
        let unloaded = call / CALLS_PER_POOL + 1;
        assert_eq!(
            ids.map(|id| pools.get(id).is_some()),
            [false, true, unloaded < 2, unloaded < 3]
        );
        assert_eq!(tracked::counts().drops, unloaded * (SIZE + 1));
    };
    let calls = 3 * CALLS_PER_POOL;
    panic_at_each_call(calls, Pools::unload_scene, stopped_at_that_pool, &[3]);
}

#[test]
fn in_create() {
    let create = |pools: &mut Pools| _ = pools.create("new", POLICY, Object::new()).unwrap();
    let nothing_added = |_, pools: &Pools, _| assert_eq!(in_use(pools), [3; 4]);
    panic_at_each_call(1 + 2 * SIZE, create, nothing_added, &[3, 3, 3, 3, 0]);
}
