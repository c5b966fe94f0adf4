//! A handle reaches its own life or nothing.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use pool_core::{Pool, PoolHandle};

use crate::support::{Empty, Page, doubling, fixed};
use crate::{Handle, fill, probes, spawn};

#[test]
fn a_handle_is_at_most_twelve_bytes_also_in_an_option() {
    assert!(size_of::<Option<PoolHandle<Page<1>>>>() <= 12);
}

#[test]
fn equality_order_and_hash_agree() {
    let (mut pool, _) = probes(fixed(2));
    let mut handles = fill(&mut pool, 2);
    pool.release_all();
    handles.extend(fill(&mut pool, 2));
    handles.extend(fill(&mut probes(fixed(2)).0, 2));

    let hasher = RandomState::new();
    for (i, a) in handles.iter().enumerate() {
        for (j, b) in handles.iter().enumerate() {
            assert_eq!(a == b, i == j);
            assert_eq!(a.cmp(b).is_eq(), i == j);
            assert_eq!(a.partial_cmp(b), Some(b.cmp(a).reverse()));
            assert_eq!(hasher.hash_one(a) == hasher.hash_one(b), i == j);
        }
    }
}

#[test]
fn bits_round_trip_and_zero_is_none() {
    let (mut pool, _) = probes(fixed(3));
    for handle in fill(&mut pool, 3) {
        assert_eq!(Handle::from_bits(handle.to_bits()), Some(handle));
    }
    assert_eq!(Handle::from_bits(0), None);
    assert_eq!(Handle::from_bits(u128::MAX), None);
}

#[test]
fn debug_shows_the_slot_and_the_stamp() {
    let handle = Handle::from_bits(0xab_0000_0007).unwrap();
    assert_eq!(format!("{handle:?}"), "PoolHandle(7@ab)");
}

#[test]
fn no_bits_reach_a_parked_object() {
    let (mut pool, _) = probes(fixed(8));
    let handles = fill(&mut pool, 6);
    pool.retain(|_, probe| probe.id == 2);

    let real = handles.iter().map(|handle| handle.to_bits());
    let flipped = real
        .clone()
        .flat_map(|bits| (0..128).map(move |bit| bits ^ (1 << bit)));
    // Each slot with the stamps that bookkeeping might use: the real ones, small ones, huge ones.
    let stamps = real.map(|bits| (bits >> 32) as u64);
    let stamps = stamps
        .chain(0..10)
        .chain([u32::MAX.into(), 1 << 63, u64::MAX - 1, u64::MAX]);
    let slots = [0, 1, 2, 3, 4, 5, 6, 7, 8, 64, u32::MAX];
    let mixed =
        stamps.flat_map(|stamp| slots.map(|slot| u128::from(stamp) << 32 | u128::from(slot)));

    for bits in flipped
        .chain(mixed)
        .filter(|&bits| bits != handles[2].to_bits())
    {
        if let Some(made_up) = Handle::from_bits(bits) {
            assert_eq!(made_up.to_bits(), bits);
            assert_ne!(made_up, handles[2]);
            assert!(pool.get(made_up).is_none(), "{made_up:?}");
            assert!(!pool.release_later(made_up) && !pool.release(made_up));
        }
    }
    assert_eq!(pool.in_use(), 1);
}

#[test]
fn a_handle_stays_dead_after_trim_and_regrowth() {
    let (mut pool, _) = probes(doubling(0, 70));
    let old = fill(&mut pool, 70);
    pool.release_all();
    assert_eq!(pool.trim(), 70);
    assert!(!old.iter().any(|&handle| pool.contains(handle)));
    fill(&mut pool, 70);
    assert!(!old.iter().any(|&handle| pool.contains(handle)));
}

#[test]
fn a_handle_does_not_reach_a_pool_that_replaced_its_own() {
    let old = spawn(&mut probes(fixed(1)).0, 0);
    let (mut pool, _) = probes(fixed(1));
    spawn(&mut pool, 0);
    assert!(!pool.contains(old));
}

/// More lives than one block of stamps has.
const MANY_LIVES: usize = (1 << 16) + 100;

#[test]
fn no_handle_repeats_however_often_a_slot_is_reused() {
    let mut pools = [(); 2].map(|()| Pool::<Empty>::new("busy", fixed(2)).unwrap());
    let elders = pools.each_mut().map(|pool| pool.spawn().unwrap());
    let mut seen = HashSet::new();
    for _ in 0..MANY_LIVES {
        for pool in &mut pools {
            let handle = pool.spawn().unwrap();
            assert!(seen.insert(handle) && pool.release(handle));
        }
    }
    for (pool, elder) in pools.iter_mut().zip(elders) {
        pool.spawn().unwrap();
        assert!(pool.contains(elder) && !seen.iter().any(|&old| pool.contains(old)));
    }
}

#[test]
fn for_each_handle_tells_old_from_new_across_many_lives() {
    let mut pool: Pool<Empty> = Pool::new("busy", fixed(3)).unwrap();
    let old = [(); 3].map(|()| pool.spawn().unwrap());
    let mut churned = old[1];
    let mut visited = Vec::new();
    pool.for_each_handle(|pool, handle| {
        visited.push(handle);
        for _ in 0..MANY_LIVES {
            pool.release(churned);
            churned = pool.spawn().unwrap();
        }
    });
    assert_eq!(visited, [old[0], old[2]]);

    visited.clear();
    pool.for_each_handle(|_, handle| visited.push(handle));
    assert_eq!(visited, [old[0], churned, old[2]]);
}

#[test]
fn the_default_handle_reaches_nothing() {
    let nothing = Handle::default();
    for policy in [fixed(2), fixed(2).stable_id(0)] {
        let (mut pool, _) = probes(policy);
        assert!(!pool.contains(nothing) && pool.is_empty());
        assert!(!fill(&mut pool, 2).contains(&nothing));
        assert!(!pool.release_later(nothing) && !pool.release(nothing));
        assert_eq!((pool.len(), pool.is_empty()), (2, false));
    }
    assert_eq!(Handle::from_bits(nothing.to_bits()), Some(nothing));
    assert_eq!(format!("{nothing:?}"), "PoolHandle(none)");
}

#[test]
fn a_stable_handle_reaches_only_pools_with_its_id() {
    let policies = [
        fixed(1).stable_id(0),
        fixed(1).stable_id(1),
        fixed(1).stable_id(u16::MAX),
        fixed(1),
    ];
    for made_by in policies {
        let handle = spawn(&mut probes(made_by).0, 0);
        for policy in policies {
            let (mut pool, _) = probes(policy);
            spawn(&mut pool, 0);
            let shares_id = policy == made_by && policy.get_stable_id().is_some();
            assert_eq!(pool.contains(handle), shares_id);
        }
    }
}

#[test]
fn a_stable_pool_numbers_its_lives_across_many_blocks() {
    let mut pool: Pool<Empty> = Pool::new("busy", fixed(1).stable_id(9)).unwrap();
    for _ in 0..MANY_LIVES {
        let handle = pool.spawn().unwrap();
        pool.release(handle);
    }
    let next = format!("{:?}", pool.spawn().unwrap());
    assert_eq!(next, format!("PoolHandle(0@9:{})", MANY_LIVES + 1));
}

#[test]
fn sixty_four_bits_find_nothing_in_another_pool() {
    let ids = (0..200).map(|id| fixed(8).stable_id(id));
    let mut pools = Vec::from_iter(ids.chain([fixed(8); 4]).map(|policy| probes(policy).0));
    let numbers = pools.iter_mut().flat_map(|pool| fill(pool, 8));
    let numbers = Vec::from_iter(numbers.map(Handle::to_u64));
    let made_up = [0, 1, 2, u64::MAX, Handle::default().to_u64()];
    for pool in &pools {
        let all = numbers.iter().chain(&made_up);
        let found = all.filter_map(|&number| pool.handle_from_u64(number));
        assert!(found.eq(pool.handles()));
    }
}

#[test]
fn sixty_four_bits_are_never_zero() {
    for stamp in [1, 1 << 32, 1 << 63, u64::MAX] {
        for slot in [0, 1 << 31, u32::MAX] {
            let handle = Handle::from_bits(u128::from(stamp) << 32 | u128::from(slot));
            assert_ne!(handle.unwrap().to_u64() as u32, 0);
        }
    }
}

/// Users store these numbers, so no release may change them.
#[test]
fn sixty_four_bits_of_a_stable_handle_are_fixed_for_good() {
    let number = |id: u16, slot: u32, life: u64| {
        let stored = postcard::to_allocvec(&(id, slot, life)).unwrap();
        postcard::from_bytes::<Handle>(&stored).unwrap().to_u64()
    };
    assert_eq!(number(0, 0, 1), 0x6d3c_65a1_0000_0001);
    assert_eq!(number(1, 0, 1), 0x38d4_38d5_0000_0001);
    assert_eq!(number(1, 7, 1000), 0x38d4_3cbc_0000_0008);
    assert_eq!(
        number(u16::MAX, (1 << 31) - 1, 1 << 46),
        0x5c01_e793_8000_0000
    );
}
