//! Random operations and policies, on several threads in turn, checked against a few counters.

use pool_core::{Growth, Policy, Stats};
use proptest::collection::vec;
use proptest::prelude::*;

use super::{assert_reaches_max, probes};
use crate::support::random::{grown, panic_points, policies, seeded};
use crate::support::{Call, Lab, Probe};
use crate::{GuardPool, OwnedGuard, Pointer, cache_size, elsewhere};

/// A number gives a count, or picks a guard.
#[derive(Clone, Copy, Debug)]
enum Op {
    Acquire(usize),
    Release(usize),
    /// Gives the oldest guards' objects this many bytes each.
    Resize(usize, usize),
    Detach(usize),
    Discard(usize),
    Reserve(usize),
    Trim,
}

/// Around the line between small and large, and large enough to fill the default budget.
fn sizes() -> impl Strategy<Value = usize> {
    prop_oneof![
        Just(0),
        Probe::SMALL..=Probe::SMALL + 1,
        (1..12_usize).prop_map(|mib| mib << 20)
    ]
}

fn ops() -> impl Strategy<Value = Op> {
    let counts = || prop_oneof![1..4_usize, 0..40_usize];
    prop_oneof![
        5 => counts().prop_map(Op::Acquire),
        5 => counts().prop_map(Op::Release),
        3 => (counts(), sizes()).prop_map(|(count, bytes)| Op::Resize(count, bytes)),
        1 => counts().prop_map(Op::Detach),
        1 => counts().prop_map(Op::Discard),
        1 => counts().prop_map(Op::Reserve),
        2 => Just(Op::Trim),
    ]
}

struct Model {
    /// With no default left out.
    policy: Policy,
    /// Each with the value it was given.
    guards: Vec<(OwnedGuard<Probe>, usize)>,
    stats: Stats,
    lives: usize,
    detached: usize,
    discarded: usize,
    /// Dropped for `max_idle_bytes` from one of the `prewarm` places, which stay.
    vacated: usize,
    /// After a panic, the number of calls is no longer promised.
    has_panicked: bool,
}

impl Model {
    fn new(policy: Policy) -> Self {
        let mut stats = Stats::default();
        (stats.capacity, stats.max) = (policy.get_prewarm(), policy.get_max());
        Self {
            policy,
            guards: Vec::new(),
            stats,
            lives: 0,
            detached: 0,
            discarded: 0,
            vacated: 0,
            has_panicked: false,
        }
    }

    fn apply(&mut self, op: Op, pool: &Pointer<GuardPool<Probe>>, lab: &Lab) {
        let held = self.guards.len();
        match op {
            Op::Acquire(count) => (0..count).for_each(|_| self.acquire(pool)),
            Op::Release(count) => (0..count.min(held)).for_each(|_| self.release(lab)),
            Op::Resize(count, bytes) => {
                let guards = self.guards.iter_mut().take(count);
                guards.for_each(|(guard, _)| guard.bytes = bytes);
            }
            Op::Detach(_) | Op::Discard(_) if held == 0 => {}
            Op::Discard(index) => {
                OwnedGuard::discard(self.guards.swap_remove(index % held).0);
                self.discarded += 1;
            }
            Op::Detach(index) => {
                let (guard, value) = self.guards.swap_remove(index % held);
                self.detached += 1;
                assert_eq!(OwnedGuard::detach(guard).value, value);
            }
            Op::Reserve(count) => {
                pool.reserve(count).unwrap();
                self.stats.capacity = (held + count).clamp(self.stats.capacity, self.stats.max);
            }
            Op::Trim => {
                let capacity = held.max(self.policy.get_prewarm());
                assert!(pool.trim() <= self.stats.capacity - capacity);
                self.stats.capacity = capacity;
            }
        }
    }

    fn release(&mut self, lab: &Lab) {
        let objects = lab.objects();
        let parked = objects - self.guards.len();
        let (guard, _) = self.guards.remove(0);
        let others = lab.large_bytes() - guard.large_bytes;
        let is_over_budget = guard.bytes > Probe::SMALL && others + guard.bytes > self.budget();
        drop(guard);
        let dropped = lab.objects() < objects;
        let max_idle = self.policy.get_max_idle().unwrap_or(usize::MAX);
        let may_drop = parked >= max_idle;
        let must_drop = is_over_budget || (may_drop && cache_size(max_idle) == 0);
        assert!(dropped == must_drop || (dropped && may_drop));
        let vacated = is_over_budget && self.stats.capacity <= self.policy.get_prewarm();
        self.stats.capacity -= usize::from(dropped && !vacated);
        self.vacated += usize::from(vacated);
    }

    fn budget(&self) -> usize {
        self.policy.get_max_idle_bytes().unwrap_or(usize::MAX)
    }

    fn acquire(&mut self, pool: &Pointer<GuardPool<Probe>>) {
        let result = pool.acquire_owned_with(|probe| probe.configure(self.lives));
        assert_eq!(result.is_ok(), self.guards.len() < self.stats.max);
        let Ok(guard) = result else {
            self.stats.refused += 1;
            return;
        };
        if self.guards.len() == self.stats.capacity {
            let spares = self.policy.get_max_idle().unwrap_or(self.stats.max);
            let most = self.stats.capacity + 1 + spares;
            self.stats.capacity = grown(self.policy, self.stats.capacity).min(most);
            self.stats.growths += 1;
        }
        self.guards.push((guard, self.lives));
        self.lives += 1;
        self.stats.peak = self.stats.peak.max(self.guards.len());
    }

    fn check(&mut self, pool: &GuardPool<Probe>, lab: &Lab) {
        let stats = pool.stats();
        self.stats.in_use = self.guards.len();
        self.stats.free = self.stats.capacity - self.guards.len();
        assert_eq!(stats, self.stats);
        assert!(
            self.guards
                .iter()
                .all(|(guard, value)| guard.visit() == *value)
        );

        assert!(lab.objects() <= stats.capacity);
        // With no budget, nothing is measured.
        assert!(lab.large_bytes() <= self.policy.get_max_idle_bytes().unwrap_or(0));
        assert_eq!(lab.dropped_unreset(), self.detached);
        if !self.has_panicked {
            assert!(
                lab.objects() + self.detached + self.discarded + self.vacated >= stats.capacity
            );
            let ended = self.lives - self.guards.len() - self.detached;
            assert_eq!(pool.built(), lab.count(Call::Build) as u64);
            assert_eq!(
                [Call::Spawn, Call::Despawn, Call::Reset].map(|call| lab.count(call)),
                [self.lives, ended, lab.count(Call::Build) + ended],
            );
        }
    }
}

/// Each step is an operation, whether another thread runs it, and where it panics.
fn run(policy: Policy, script: impl IntoIterator<Item = (Op, bool, usize)>) {
    let (pool, lab) = probes(policy);
    let pool = Pointer::new(pool);
    let mut model = Model::new(spelt_out(policy));
    for (op, on_another_thread, panic_point) in script {
        let mut step = || lab.panic_at(panic_point, |_| true, || model.apply(op, &pool, &lab));
        if if on_another_thread {
            elsewhere(step)
        } else {
            step()
        } {
            (model.stats, model.has_panicked) = (pool.stats(), true);
        }
        model.check(&pool, &lab);
    }
    drop(model);
    if pool.max() < Policy::MAX_LIMIT {
        assert_reaches_max(&pool, &lab);
    }
    drop(pool);
    assert_eq!(lab.objects(), 0);
}

/// Fills in the defaults of a policy with no `max`. Every `max` that is given here is below 256.
fn spelt_out(policy: Policy) -> Policy {
    if policy.get_max() < 256 {
        return policy;
    }
    let max_idle = policy.get_max_idle().unwrap_or(256);
    let budget = policy.get_max_idle_bytes().unwrap_or(32 << 20);
    policy
        .max(Policy::MAX_LIMIT)
        .max_idle(max_idle)
        .max_idle_bytes(budget)
}

/// Half of those that may have a `max_idle` have one, and half have a `max_idle_bytes`.
fn guard_policies() -> impl Strategy<Value = Policy> {
    let sizes = prop_oneof![3 => policies(60), 1 => Just(Policy::new())];
    let spares = prop::option::of(prop_oneof![0..3_usize, 0..40_usize]);
    let budget = prop::option::of((0..20_usize).prop_map(|mib| mib << 20));
    (sizes, spares, budget).prop_map(|(policy, spares, budget)| {
        let policy = budget.map_or(policy, |bytes| policy.max_idle_bytes(bytes));
        match spares {
            Some(spares) if policy.get_growth() != Growth::Fixed => {
                policy.max_idle(policy.get_prewarm() + spares)
            }
            _ => policy,
        }
    })
}

fn sometimes() -> impl Strategy<Value = bool> {
    prop::bool::weighted(0.2)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_pool_matches_the_model(policy in guard_policies(), script in vec((ops(), sometimes()), 0..80)) {
        run(policy, script.into_iter().map(|(op, moved)| (op, moved, usize::MAX)));
    }

    #[test]
    fn a_pool_matches_the_model_between_panics(
        policy in guard_policies(),
        script in vec((ops(), sometimes(), panic_points()), 0..80),
    ) {
        run(policy, script);
    }
}
