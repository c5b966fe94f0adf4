//! Loads arbitrary bytes as a save. Whatever loads must restore whole, or not at all.

#![no_main]

use libfuzzer_sys::fuzz_target;
use pool_core::{Overflow, Policy, Pool, PoolHandle, SideTable, Snapshot, SpawnRate};

/// Any handles will do, and a `Vec` is `Poolable`.
type Object = Vec<PoolHandle<()>>;

const POLICIES: [Policy; 2] = [
    Policy::new().max(Policy::MAX_LIMIT),
    Policy::new().max(6).overflow(Overflow::RecycleOldest),
];

fuzz_target!(|bytes: &[u8]| {
    let policies = [
        serde_json::from_slice(bytes).ok(),
        postcard::from_bytes(bytes).ok(),
    ];
    for policy in policies.into_iter().flatten() {
        let saved = postcard::to_allocvec::<Policy>(&policy).unwrap();
        assert_eq!(postcard::from_bytes(&saved), Ok(policy));
    }

    let snapshots = [
        serde_json::from_slice(bytes).ok(),
        postcard::from_bytes(bytes).ok(),
    ];
    for snapshot in snapshots.iter().flatten() {
        let saved = postcard::to_allocvec(snapshot).unwrap();
        assert_eq!(postcard::from_bytes(&saved).as_ref(), Ok(snapshot));
        for policy in POLICIES {
            restore_and_play(policy, snapshot);
            restore_and_play(policy.stable_id(1), snapshot);
        }
    }

    if let Ok((table, mut rate)) = postcard::from_bytes::<(SideTable<(), u8>, SpawnRate)>(bytes) {
        let saved = postcard::to_allocvec(&table).unwrap();
        assert_eq!(postcard::from_bytes(&saved), Ok(table));
        _ = rate.tick(1.0);
    }
});

fn restore_and_play(policy: Policy, snapshot: &Snapshot<Object>) {
    let mut pool = Pool::new("fuzzed", policy).unwrap();
    _ = pool.spawn_many(3, |_, _, _| {});
    let before = pool.snapshot();
    match pool.restore(snapshot) {
        Ok(()) => assert!(pool.iter().eq(snapshot.iter())),
        Err(_) => assert_eq!(pool.snapshot(), before),
    }
    let steps: [fn(&mut Pool<Object>); 5] = [
        |_| {},
        |pool| _ = pool.spawn_many(4, |_, _, object| assert!(object.is_empty())),
        |pool| _ = pool.flush(),
        |pool| pool.retain(|_, object| !object.is_empty()),
        |pool| _ = pool.trim(),
    ];
    for step in steps {
        step(&mut pool);
        pool_core::__private::check_invariants(&pool);
    }
}
