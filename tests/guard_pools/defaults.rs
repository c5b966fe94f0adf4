//! A pool with no `max` never refuses, and gives memory back. The heap here is the allocator's count.

use std::collections::VecDeque;
use std::io;

use heap_meter::measure;
use pool_core::{Growth, Policy, PoolVec, Poolable, Sizer, decode};

use super::{hold, probes};
use crate::support::{Probe, fixed};
use crate::{GuardPool, cache_size};

const MIB: usize = 1 << 20;

#[test]
fn it_has_no_cap() {
    let (pool, _) = probes(Policy::new());
    let _guards = hold(&pool, 2000);
    assert_eq!(
        (pool.max(), pool.stats().max),
        (Policy::MAX_LIMIT, Policy::MAX_LIMIT)
    );
    assert!(!pool.at_cap() && pool.stats().to_string().starts_with("2000 in use, "));
    assert_eq!(pool.policy(), Policy::new());
}

#[test]
fn it_keeps_256_objects_or_its_prewarm() {
    let new = Policy::new();
    for (policy, max_idle) in [
        (new, 256),
        (new.prewarm(0), 256),
        (new.prewarm(500), 500),
        (new.growth(Growth::Step(1)), 256),
        (new.max_idle(700), 700),
        (new.max_idle_bytes(0), 256),
    ] {
        let (pool, lab) = probes(policy);
        pool.reserve(1500).unwrap();
        hold(&pool, 2000);
        assert_eq!(lab.objects(), max_idle + cache_size(max_idle), "{policy:?}");
    }
}

#[test]
fn a_pool_with_a_max_or_a_fixed_size_keeps_everything_and_measures_nothing() {
    let prewarmed = Policy::new().growth(Growth::Fixed).prewarm(400);
    for policy in [Policy::new().max(400), fixed(400), prewarmed] {
        let (pool, lab) = probes(policy);
        let mut guards = hold(&pool, 400);
        guards.iter_mut().for_each(|probe| probe.bytes = 100 * MIB);
        assert!(pool.acquire().is_err());
        drop(guards);
        assert_eq!((lab.objects(), lab.large_bytes()), (400, 0));
    }
}

#[test]
fn a_prewarm_above_the_limit_is_named() {
    let policy = Policy::new().prewarm(Policy::MAX_LIMIT + 1);
    let error = GuardPool::<String>::new("lines", policy).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("`prewarm` (2147483649) is above the limit")
    );
}

#[test]
fn a_sizer_advises_a_cap_only_for_a_pool_that_has_one() {
    let advice_for = |policy| {
        let (pool, _) = probes(policy);
        let (_guards, mut sizer) = (hold(&pool, 400), Sizer::new());
        sizer.sample(&pool.stats());
        sizer.advice().unwrap()
    };
    let advice = advice_for(Policy::new());
    assert_eq!(advice.to_string(), "prewarm: 400, growth: Double");
    assert_eq!(advice.policy, Policy::new().prewarm(400));
    let advice = advice_for(Policy::new().max(Policy::MAX_LIMIT));
    assert_eq!(advice.policy, Policy::new().prewarm(400).max(501));
}

#[test]
fn a_refusal_is_an_io_error_too() {
    let (pool, _) = probes(fixed(1));
    let _guard = pool.acquire();
    let refusal = pool.acquire().err().unwrap();
    let error = io::Error::from(refusal.clone());
    assert_eq!(
        (error.kind(), error.to_string()),
        (io::ErrorKind::Other, refusal.to_string())
    );
}

/// The MiB that a default pool holds after `load`.
fn mib_after<T: Poolable + Default>(load: impl FnOnce(&GuardPool<T>)) -> usize {
    let pool = GuardPool::new("requests", Policy::new()).unwrap();
    measure(|| load(&pool)).1.bytes.unsigned_abs() / MIB
}

#[test]
fn a_burst_leaves_under_48_mib() {
    for bytes in [Probe::SMALL, Probe::SMALL + 1, 200_000, MIB] {
        let held = mib_after::<Vec<u8>>(|pool| {
            for _burst in 0..3 {
                let mut buffers = hold(pool, 1000);
                buffers
                    .iter_mut()
                    .for_each(|buffer| buffer.reserve_exact(bytes));
            }
        });
        assert!((12..48).contains(&held), "{held} MiB of buffers of {bytes}");
    }
}

#[test]
fn a_busy_pool_whose_large_buffers_are_lent_again_holds_under_48_mib() {
    let pool = GuardPool::<Vec<u8>>::new("buffers", Policy::new()).unwrap();
    let (_guards, usage) = measure(|| {
        let mut guards = VecDeque::from(hold(&pool, 1000));
        // 101 shares no factor with 1,000, so every buffer gets its turn at a large request.
        for request in 0..200_000 {
            guards.pop_front();
            let bytes = if request % 101 == 0 { MIB } else { 1024 };
            guards.push_back(
                pool.acquire_with(|buffer| buffer.reserve_exact(bytes))
                    .unwrap(),
            );
        }
        guards
    });
    let held = usage.bytes.unsigned_abs() / MIB;
    assert!((32..48).contains(&held), "{held} MiB");
}

#[derive(Default, Poolable, serde::Deserialize)]
struct Upload {
    #[reset(nested)]
    parts: PoolVec<Vec<u64>>,
}

#[test]
fn one_huge_request_leaves_nothing() {
    let held = mib_after::<Upload>(|pool| {
        let mut upload = pool.acquire().unwrap();
        (0..100_000).for_each(|_| upload.parts.push_with(|part| part.reserve(100)).clear());
    });
    assert_eq!(held, 0);
}

#[test]
fn messages_whose_length_lies_leave_under_48_mib() {
    /// Like bincode, it passes on a length without checking it against the input.
    struct Liar;

    impl<'de> serde::de::SeqAccess<'de> for Liar {
        type Error = serde::de::value::Error;

        fn next_element_seed<S: serde::de::DeserializeSeed<'de>>(
            &mut self,
            _: S,
        ) -> Result<Option<S::Value>, Self::Error> {
            Err(serde::de::Error::custom("the message ends here"))
        }

        fn size_hint(&self) -> Option<usize> {
            Some(usize::MAX)
        }
    }

    let held = mib_after::<Vec<u64>>(|pool| {
        for mut message in hold(pool, 300) {
            let lie = serde::de::value::SeqAccessDeserializer::new(Liar);
            assert!(decode(&mut *message, lie).is_err());
            assert!(message.capacity() * 8 >= MIB);
        }
    });
    assert!(held < 48, "{held} MiB");
}

#[test]
fn steady_large_buffers_are_reused() {
    let grown = GuardPool::<Vec<u8>>::new("grown", Policy::new()).unwrap();
    let large = || Vec::with_capacity(4 * MIB);
    let prewarmed = GuardPool::from_fn("prewarmed", Policy::new().prewarm(24), large).unwrap();
    for (pool, count) in [(grown, 4), (prewarmed, 24)] {
        let mut guards = Vec::with_capacity(count);
        let mut round = || {
            guards.extend((0..count).map(|_| pool.acquire_with(|it| it.reserve(4 * MIB)).unwrap()));
            guards.clear();
        };
        round();
        assert_eq!(measure(|| (0..50).for_each(|_| round())).1.allocations, 0);
    }
}
