//! Scenes, flyweights and tuning, as a user sees them.

mod batches;
mod flyweights;
mod no_leak;
mod pools;
mod pools_model;
mod pools_panics;
mod sizer;
mod spawn_rate;
mod tracked;

use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::test_runner::{Config, RngSeed};

#[global_allocator]
static HEAP: heap_meter::Meter = heap_meter::Meter;

/// The same cases on every run, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` asks for others.
fn seeded() -> Config {
    let mut config = Config::default();
    if matches!(config.rng_seed, RngSeed::Random) {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config.failure_persistence = None;
    config
}

/// The message of the panic that `work` must end in.
#[track_caller]
fn panic_message<R>(work: impl FnOnce() -> R) -> String {
    let Err(panic) = catch_unwind(AssertUnwindSafe(work)) else {
        panic!("expected a panic");
    };
    match panic.downcast::<&str>() {
        Ok(text) => (*text).into(),
        Err(panic) => *panic.downcast().unwrap(),
    }
}
