//! What the two models share.

use pool_core::{Growth, Policy};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{doubling, fixed};

/// The same cases on every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override it.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Valid sizes and growths, with a `max` of at most `limit` and often a tiny one.
pub fn policies(limit: usize) -> impl Strategy<Value = Policy> {
    let growths = prop_oneof![
        Just(Growth::Fixed),
        Just(Growth::Linear),
        Just(Growth::Double),
        (1..9_usize).prop_map(Growth::Step),
    ];
    let maxes = prop_oneof![1..=4_usize, 1..=limit];
    (growths, maxes, 0..20_usize).prop_map(|(growth, max, prewarm)| match growth {
        Growth::Fixed => fixed(max),
        _ => doubling(prewarm % (max + 1), max).growth(growth),
    })
}

/// Now and then, the number of the call into user code at which an operation panics.
pub fn panic_points() -> impl Strategy<Value = usize> {
    const NEVER: usize = usize::MAX;
    prop_oneof![12 => Just(NEVER), 2 => 0..4_usize, 1 => 0..100_usize]
}

/// The capacity that a dry pool is promised to grow to.
pub fn grown(policy: Policy, capacity: usize) -> usize {
    let step = match policy.get_growth() {
        Growth::Linear => policy.get_prewarm(),
        Growth::Step(step) => step,
        Growth::Double => capacity,
        _ => return capacity,
    };
    (capacity + step.max(1)).min(policy.get_max())
}
