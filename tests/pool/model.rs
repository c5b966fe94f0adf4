//! Random operations and policies, checked against a list of lives.

use pool_core::{Overflow, Policy, Pool, Stats};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::random::{grown, panic_points, policies, seeded};
use crate::support::{Call, Lab, Probe};
use crate::{Handle, by_age, probes, recycling};

/// A number picks a handle, gives a count, or dooms the values that are its multiples.
#[derive(Clone, Copy, Debug)]
enum Op {
    Spawn,
    SpawnMany(usize),
    Release(usize),
    ReleaseLater(usize),
    ReleaseAll,
    Flush,
    Retain(usize),
    ParRetain(usize),
    /// Inside `for_each_handle`, releases each doomed probe and spawns another.
    Replace(usize),
    VisitParked,
    Reserve(usize),
    Trim,
}

fn ops() -> impl Strategy<Value = Op> {
    let counts = || prop_oneof![0..6_usize, 0..150_usize];
    let divisors = || 1..5_usize;
    prop_oneof![
        4 => Just(Op::Spawn),
        4 => counts().prop_map(Op::SpawnMany),
        4 => counts().prop_map(Op::Release),
        4 => counts().prop_map(Op::ReleaseLater),
        1 => Just(Op::ReleaseAll),
        2 => Just(Op::Flush),
        2 => divisors().prop_map(Op::Retain),
        1 => divisors().prop_map(Op::ParRetain),
        1 => divisors().prop_map(Op::Replace),
        1 => Just(Op::VisitParked),
        1 => counts().prop_map(Op::Reserve),
        3 => Just(Op::Trim),
    ]
}

fn slot(handle: Handle) -> usize {
    handle.to_bits() as u32 as usize
}

#[derive(Clone, Copy)]
struct Life {
    handle: Handle,
    value: usize,
    marked: bool,
}

struct Model {
    policy: Policy,
    /// Oldest first.
    lives: Vec<Life>,
    /// Every handle so far. Its index is its probe's value.
    history: Vec<Handle>,
    stats: Stats,
    builds: usize,
    parked_visits: usize,
    /// After a panic, the number of calls is no longer promised.
    has_panicked: bool,
}

impl Model {
    fn new(policy: Policy) -> Self {
        let mut stats = Stats::default();
        (stats.capacity, stats.max) = (policy.get_prewarm(), policy.get_max());
        Self {
            policy,
            lives: Vec::new(),
            history: Vec::new(),
            stats,
            builds: stats.capacity,
            parked_visits: 0,
            has_panicked: false,
        }
    }

    fn apply(&mut self, op: Op, pool: &mut Pool<Probe>) {
        match op {
            Op::Spawn => self.spawn(pool),
            Op::SpawnMany(count) => {
                let expected = count.min(self.longest_burst());
                let got = pool.spawn_many(count, |_, handle, probe| {
                    probe.configure(self.history.len());
                    self.begin(handle);
                });
                assert_eq!(got, expected);
                self.stats.refused += u64::from(got < count);
            }
            Op::Release(age) => {
                if let Some(handle) = self.pick(age) {
                    self.release(handle, pool);
                }
            }
            Op::ReleaseLater(age) => {
                if let Some(handle) = self.pick(age) {
                    let life = self.lives.iter_mut().find(|life| life.handle == handle);
                    let first = life.is_some_and(|life| !std::mem::replace(&mut life.marked, true));
                    assert_eq!(pool.release_later(handle), first);
                }
            }
            Op::ReleaseAll => {
                pool.release_all();
                self.lives.clear();
            }
            Op::Flush => {
                let released = pool.flush_with(|_, probe| _ = probe.visit());
                assert_eq!(released, self.end(|life| life.marked));
            }
            Op::Retain(divisor) => {
                pool.retain(|_, probe| probe.visit() % divisor != 0);
                self.end(|life| life.value % divisor == 0);
            }
            Op::ParRetain(divisor) => {
                pool.par_retain(|_, probe| probe.visit() % divisor != 0);
                self.end(|life| life.value % divisor == 0);
            }
            Op::Replace(divisor) => {
                let mut expected = self.by_slot().into_iter();
                pool.for_each_handle(|pool, handle| {
                    assert_eq!(Some((handle, pool[handle].visit())), expected.next());
                    if pool[handle].value % divisor == 0 {
                        self.release(handle, pool);
                        self.spawn(pool);
                    }
                });
                assert_eq!(expected.next(), None);
            }
            Op::VisitParked => {
                let mut visits = 0;
                pool.for_each_parked(|probe| (probe.configure(1), visits += 1).0);
                assert_eq!(visits, self.stats.capacity - self.lives.len());
                self.parked_visits += visits;
            }
            Op::Reserve(count) => {
                pool.reserve(count).unwrap();
                self.build_up_to((self.lives.len() + count).min(self.stats.max));
            }
            Op::Trim => {
                let end = self.by_slot().last().map_or(0, |life| slot(life.0) + 1);
                let capacity = end.max(self.policy.get_prewarm());
                assert_eq!(pool.trim(), self.stats.capacity - capacity);
                self.stats.capacity = capacity;
            }
        }
    }

    fn longest_burst(&self) -> usize {
        match self.policy.get_overflow() {
            Overflow::RecycleOldest => self.stats.max,
            _ => self.stats.max - self.lives.len(),
        }
    }

    /// A recent handle, live or dead.
    fn pick(&self, age: usize) -> Option<Handle> {
        self.history.iter().rev().cycle().nth(age).copied()
    }

    fn by_slot(&self) -> Vec<(Handle, usize)> {
        let mut lives = Vec::from_iter(self.lives.iter().map(|life| (life.handle, life.value)));
        lives.sort_by_key(|&(handle, _)| slot(handle));
        lives
    }

    fn spawn(&mut self, pool: &mut Pool<Probe>) {
        let result = pool.spawn_with(|probe| probe.configure(self.history.len()));
        assert_eq!(result.is_ok(), self.longest_burst() > 0);
        match result {
            Ok(handle) => self.begin(handle),
            Err(_) => self.stats.refused += 1,
        }
    }

    fn release(&mut self, handle: Handle, pool: &mut Pool<Probe>) {
        let released = pool.release(handle);
        assert_eq!(released, self.end(|life| life.handle == handle) == 1);
    }

    fn begin(&mut self, handle: Handle) {
        if self.lives.len() == self.stats.max {
            self.lives.remove(0);
            self.stats.recycled += 1;
        } else if self.lives.len() == self.stats.capacity {
            self.build_up_to(grown(self.policy, self.stats.capacity));
            self.stats.growths += 1;
        }
        self.lives.push(Life {
            handle,
            value: self.history.len(),
            marked: false,
        });
        self.history.push(handle);
        self.stats.peak = self.stats.peak.max(self.lives.len());
    }

    fn end(&mut self, is_done: impl Fn(&Life) -> bool) -> usize {
        let before = self.lives.len();
        self.lives.retain(|life| !is_done(life));
        before - self.lives.len()
    }

    fn build_up_to(&mut self, capacity: usize) {
        self.builds += capacity.saturating_sub(self.stats.capacity);
        self.stats.capacity = self.stats.capacity.max(capacity);
    }

    /// Accepts that an operation stopped partway.
    fn recover(&mut self, pool: &Pool<Probe>) {
        self.end(|life| !pool.contains(life.handle));
        self.stats = pool.stats();
        self.has_panicked = true;
    }

    fn check(&mut self, pool: &Pool<Probe>, lab: &Lab) {
        #[cfg(debug_assertions)]
        pool_core::__private::check_invariants(pool);
        self.stats.in_use = self.lives.len();
        self.stats.free = self.stats.capacity - self.lives.len();
        assert_eq!(pool.stats(), self.stats);
        assert_eq!(lab.objects(), self.stats.capacity);

        let live = pool.iter().map(|(handle, probe)| (handle, probe.value));
        assert_eq!(Vec::from_iter(live), self.by_slot());
        if self.policy.is_ordered() {
            let values = self.lives.iter().map(|life| life.value);
            assert_eq!(by_age(pool), Vec::from_iter(values));
        }
        if !self.has_panicked {
            let ended = self.history.len() - self.lives.len();
            let resets = self.builds + ended + self.parked_visits;
            assert_eq!(
                [Call::Build, Call::Spawn, Call::Despawn, Call::Reset].map(|call| lab.count(call)),
                [self.builds, self.history.len(), ended, resets],
            );
        }
    }
}

fn run(policy: Policy, script: impl IntoIterator<Item = (Op, usize)>) {
    let (mut pool, lab) = probes(policy);
    let mut model = Model::new(policy);
    for (op, panic_point) in script {
        if lab.panic_at(panic_point, |_| true, || model.apply(op, &mut pool)) {
            model.recover(&pool);
        }
        model.check(&pool, &lab);
    }
    let reachable = model
        .history
        .iter()
        .filter(|&&handle| pool.contains(handle));
    assert!(reachable.eq(model.lives.iter().map(|life| &life.handle)));

    let despawns = lab.count(Call::Despawn) + model.lives.len();
    drop(pool);
    assert_eq!((lab.count(Call::Despawn), lab.objects()), (despawns, 0));
}

fn pool_policies() -> impl Strategy<Value = Policy> {
    (policies(200), 0..3_usize).prop_map(|(p, mode)| [p, p.ordered(true), recycling(p)][mode])
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_pool_matches_the_model(policy in pool_policies(), ops in vec(ops(), 0..100)) {
        run(policy, ops.into_iter().map(|op| (op, usize::MAX)));
    }

    #[test]
    fn a_pool_matches_the_model_between_panics(
        policy in pool_policies(),
        script in vec((ops(), panic_points()), 0..100),
    ) {
        run(policy, script);
    }
}
