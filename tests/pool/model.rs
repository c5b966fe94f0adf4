//! Random operations and policies, checked against a list of lives.

use std::collections::{HashSet, VecDeque};
use std::mem;

use pool_core::{Growth, Overflow, Policy, Pool, Snapshot, Stats};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::engine::Engine;
use crate::free_slots::FreeSlots;
use crate::support::random::{grown, panic_points, seeded};
use crate::support::{Call, Lab, Probe};
use crate::{Handle, by_age, pool_policies, probes};

/// A number picks a handle, gives a count, or dooms the values that are its multiples.
#[derive(Clone, Copy, Debug)]
enum Op {
    Spawn,
    SpawnMany(usize),
    Release(usize),
    ReleaseLater(usize),
    Detach(usize),
    ReleaseAll,
    Flush,
    Retain(usize),
    ParRetain(usize),
    /// Inside `for_each_handle`, releases each doomed probe and spawns another.
    Replace(usize),
    /// Takes a life from the back for each one in the bits and from the front for each zero, up to
    /// the count, and then folds the rest.
    Walk(u64, usize),
    VisitParked,
    Reserve(usize),
    Trim,
    TrimTo(usize),
    Save,
    /// Puts the snapshot through serde, so that the next restore is a quickload.
    Store,
    Restore,
    Sync,
}

fn ops() -> impl Strategy<Value = Op> {
    let counts = || prop_oneof![0..6_usize, 0..150_usize];
    let divisors = || 1..5_usize;
    prop_oneof![
        4 => Just(Op::Spawn),
        4 => counts().prop_map(Op::SpawnMany),
        4 => counts().prop_map(Op::Release),
        4 => counts().prop_map(Op::ReleaseLater),
        2 => counts().prop_map(Op::Detach),
        1 => Just(Op::ReleaseAll),
        2 => Just(Op::Flush),
        2 => divisors().prop_map(Op::Retain),
        1 => divisors().prop_map(Op::ParRetain),
        1 => divisors().prop_map(Op::Replace),
        3 => (any::<u64>(), counts()).prop_map(|(ends, count)| Op::Walk(ends, count)),
        1 => Just(Op::VisitParked),
        1 => counts().prop_map(Op::Reserve),
        2 => Just(Op::Trim),
        1 => counts().prop_map(Op::TrimTo),
        2 => Just(Op::Save),
        1 => Just(Op::Store),
        3 => Just(Op::Restore),
        4 => Just(Op::Sync),
    ]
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
    /// `None` after a panic, until a restore.
    free: Option<FreeSlots>,
    /// Every handle so far, of earlier levels too. Its index is its probe's value.
    history: Vec<Handle>,
    /// How many of those are from earlier levels.
    inherited: usize,
    stats: Stats,
    builds: usize,
    despawns: usize,
    /// Resets that follow no build and no `on_despawn`.
    other_resets: usize,
    snapshot: Snapshot<Probe>,
    /// The snapshot's lives, free slots and capacity, or `None` if a panic interrupted it.
    saved: Option<(Vec<Life>, Option<FreeSlots>, usize)>,
    engine: Engine,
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
            free: Some(FreeSlots::default()),
            history: Vec::new(),
            inherited: 0,
            stats,
            builds: stats.capacity,
            despawns: 0,
            other_resets: 0,
            snapshot: Snapshot::default(),
            saved: Some((Vec::new(), Some(FreeSlots::default()), 0)),
            engine: Engine::default(),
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
                    let first = life.is_some_and(|life| !mem::replace(&mut life.marked, true));
                    assert_eq!(pool.release_later(handle), first);
                }
            }
            Op::Detach(age) => {
                if let Some(handle) = self.pick(age) {
                    self.detach(handle, pool);
                }
            }
            Op::Walk(ends, count) => {
                // The shared walk first, since the other settles the free list.
                let shared = pool.iter().map(|(handle, probe)| (handle, probe.visit()));
                self.walk(shared, ends, count);
                let unique = pool.iter_mut();
                self.walk(unique.map(|it| (it.0, it.1.visit())), ends, count);
            }
            Op::ReleaseAll => {
                pool.release_all();
                self.end(|_| true);
                self.free.iter_mut().for_each(FreeSlots::sort);
            }
            Op::Flush => {
                let released = pool.flush_with(|_, probe| _ = probe.visit());
                assert_eq!(released, self.sweep(|life| life.marked));
            }
            Op::Retain(divisor) => {
                pool.retain(|_, probe| probe.visit() % divisor != 0);
                self.sweep(|life| life.value % divisor == 0);
            }
            Op::ParRetain(divisor) => {
                pool.par_retain(|_, probe| probe.visit() % divisor != 0);
                self.sweep(|life| life.value % divisor == 0);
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
                self.other_resets += visits;
            }
            Op::Reserve(count) => {
                pool.reserve(count).unwrap();
                self.build_up_to((self.lives.len() + count).min(self.stats.max));
            }
            Op::Trim => assert_eq!(pool.trim(), self.trim(self.policy.get_prewarm())),
            Op::TrimTo(floor) => assert_eq!(pool.trim_to(floor), self.trim(floor)),
            Op::Save => {
                self.saved = None;
                pool.snapshot_into(&mut self.snapshot);
                let saved = self
                    .snapshot
                    .iter()
                    .map(|(handle, probe)| (handle, probe.value));
                assert_eq!(Vec::from_iter(saved.clone()), self.by_slot());
                assert!(saved.rev().eq(self.by_slot().into_iter().rev()));
                for &handle in &self.history {
                    let value = |probe: &Probe| probe.value;
                    let saved = self.snapshot.get(handle).map(value);
                    assert_eq!(saved, pool.get(handle).map(value));
                }
                self.saved = Some((self.lives.clone(), self.free.clone(), self.stats.capacity));
            }
            Op::Store => self.store(),
            Op::Restore => self.restore(pool),
            Op::Sync => self.engine.sync(pool),
        }
    }

    fn store(&mut self) {
        if self.saved.is_some() {
            let mut probes = VecDeque::new();
            let bare = mem::take(&mut self.snapshot).map(|probe| probes.push_back(probe));
            let bytes = postcard::to_allocvec(&bare).unwrap();
            let stored: Snapshot<()> = postcard::from_bytes(&bytes).unwrap();
            assert_eq!(stored, bare);
            self.snapshot = stored.map(|()| probes.pop_front().unwrap());
        }
    }

    /// The model of a new pool, which has the last save and the old handles.
    fn next_level(mut self, policy: Policy) -> Self {
        self.store();
        Self {
            inherited: self.history.len(),
            history: self.history,
            snapshot: self.snapshot,
            saved: self.saved,
            ..Self::new(policy)
        }
    }

    fn restore(&mut self, pool: &mut Pool<Probe>) {
        assert_eq!(pool.restore(&self.snapshot).is_ok(), self.saved.is_some());
        let Some((lives, free, capacity)) = self.saved.clone() else {
            return;
        };
        let is_overwritten = |life: &&Life| {
            let mut saved = lives.iter();
            saved.any(|saved| saved.handle.slot() == life.handle.slot())
        };
        self.other_resets += self.lives.len() - self.lives.iter().filter(is_overwritten).count();
        assert!(pool.capacity() <= capacity.max(self.stats.capacity));
        self.build_up_to(pool.capacity());
        self.stats.peak = self.stats.peak.max(lives.len());
        (self.lives, self.free) = (lives, free);
    }

    fn trim(&mut self, floor: usize) -> usize {
        let before = self.stats.capacity;
        self.free.iter_mut().for_each(FreeSlots::sort);
        if self.policy.get_growth() != Growth::Fixed {
            let end = self.by_slot().last().map_or(0, |life| life.0.slot() + 1);
            self.stats.capacity = before.min(end.max(floor));
        }
        before - self.stats.capacity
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
        lives.sort_by_key(|&(handle, _)| handle.slot());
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
        self.vacate(released.then_some(handle));
    }

    fn detach(&mut self, handle: Handle, pool: &mut Pool<Probe>) {
        let object = pool.detach(handle);
        let position = self.lives.iter().position(|life| life.handle == handle);
        let life = position.map(|position| self.lives.remove(position));
        assert_eq!(object.as_ref().map(Probe::visit), life.map(|it| it.value));
        self.builds += usize::from(life.is_some());
        self.vacate(life.map(|life| life.handle));
    }

    fn vacate(&mut self, ended: Option<Handle>) {
        if let (Some(free), Some(handle)) = (&mut self.free, ended) {
            free.release(handle.slot());
        }
    }

    fn walk(
        &self,
        mut walk: impl DoubleEndedIterator<Item = (Handle, usize)> + ExactSizeIterator,
        ends: u64,
        count: usize,
    ) {
        let mut expected = self.by_slot().into_iter();
        for step in 0..count {
            if ends.rotate_right(step as u32) & 1 == 1 {
                assert_eq!(walk.next_back(), expected.next_back());
            } else {
                assert_eq!(walk.next(), expected.next());
            }
            assert_eq!(walk.len(), expected.len());
        }
        walk.for_each(|life| assert_eq!(Some(life), expected.next()));
        assert_eq!(expected.next(), None);
    }

    fn begin(&mut self, handle: Handle) {
        if self.lives.len() == self.stats.max {
            let oldest = self.lives.remove(0);
            self.vacate(Some(oldest.handle));
            self.despawns += 1;
            self.stats.recycled += 1;
        } else if self.lives.len() == self.stats.capacity {
            self.build_up_to(grown(self.policy, self.stats.capacity));
            self.stats.growths += 1;
        }
        if let Some(free) = &mut self.free {
            let live = HashSet::<_>::from_iter(self.lives.iter().map(|life| life.handle.slot()));
            assert_eq!(handle.slot(), free.take(|slot| live.contains(&slot)));
        }
        self.lives.push(Life {
            handle,
            value: self.history.len(),
            marked: false,
        });
        let is_new = !self.history.contains(&handle);
        assert!(is_new || self.policy.get_stable_id().is_some());
        self.history.push(handle);
        self.stats.peak = self.stats.peak.max(self.lives.len());
    }

    fn sweep(&mut self, is_done: impl Fn(&Life) -> bool) -> usize {
        if let Some(free) = &mut self.free {
            let ended = self.lives.iter().filter(|life| is_done(life));
            free.sweep(
                ended.map(|life| life.handle.slot()).collect(),
                self.lives.len(),
            );
        }
        self.end(is_done)
    }

    fn end(&mut self, is_done: impl Fn(&Life) -> bool) -> usize {
        let before = self.lives.len();
        self.lives.retain(|life| !is_done(life));
        self.despawns += before - self.lives.len();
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
        (self.has_panicked, self.free) = (true, None);
    }

    fn check(&mut self, pool: &Pool<Probe>, lab: &Lab) {
        pool_core::__private::check_invariants(pool);
        self.stats.in_use = self.lives.len();
        self.stats.free = self.stats.capacity - self.lives.len();
        assert_eq!(pool.stats(), self.stats);
        assert_eq!(lab.objects(), self.stats.capacity);

        let live = pool.iter().map(|(handle, probe)| (handle, probe.value));
        assert_eq!(Vec::from_iter(live), self.by_slot());
        let by_slot = (0..=self.stats.capacity).filter_map(|slot| pool.handle_at(slot));
        assert!(by_slot.eq(pool.handles()));
        for life in &self.lives {
            assert_eq!(pool.is_pending_release(life.handle), life.marked);
        }
        if self.policy.is_ordered() {
            let values = self.lives.iter().map(|life| life.value);
            assert_eq!(by_age(pool), Vec::from_iter(values));
        }
        let recycles = self.lives.len() == self.stats.max && self.longest_burst() > 0;
        let oldest = self.lives.first().map(|life| life.handle);
        assert_eq!(pool.next_to_recycle(), oldest.filter(|_| recycles));
        if !self.has_panicked {
            assert_eq!(pool.built(), self.builds as u64);
            let resets = self.builds + self.despawns + self.other_resets;
            assert_eq!(
                [Call::Build, Call::Spawn, Call::Despawn, Call::Reset].map(|call| lab.count(call)),
                [
                    self.builds,
                    self.history.len() - self.inherited,
                    self.despawns,
                    resets
                ],
            );
        }
    }
}

/// Plays one level, in a new pool.
fn run(model: &mut Model, script: impl IntoIterator<Item = (Op, usize)>) {
    let (mut pool, lab) = probes(model.policy);
    for (op, panic_point) in script {
        if lab.panic_at(panic_point, |_| true, || model.apply(op, &mut pool)) {
            model.recover(&pool);
        }
        model.check(&pool, &lab);
    }
    for &handle in &model.history {
        let is_live = model.lives.iter().any(|life| life.handle == handle);
        assert_eq!(pool.contains(handle), is_live);
        assert!(is_live || !pool.is_pending_release(handle));
        let found = pool.handle_from_u64(handle.to_u64());
        assert_eq!(found, is_live.then_some(handle));
    }

    model.engine.shut_down();

    let despawns = lab.count(Call::Despawn) + model.lives.len();
    drop(pool);
    assert_eq!((lab.count(Call::Despawn), lab.objects()), (despawns, 0));
}

fn model_policies() -> impl Strategy<Value = Policy> {
    (pool_policies(), any::<bool>()).prop_map(|(p, stable)| if stable { p.stable_id(7) } else { p })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_pool_matches_the_model(policy in model_policies(), ops in vec(ops(), 0..100)) {
        run(&mut Model::new(policy), ops.into_iter().map(|op| (op, usize::MAX)));
    }

    #[test]
    fn each_level_loads_the_last_save_and_the_game_may_drop_its_id(
        policy in pool_policies(),
        with_id in 0..3_usize,
        levels in vec(vec(ops(), 0..30), 4),
    ) {
        let mut model = Model::new(policy);
        for (level, ops) in levels.into_iter().enumerate() {
            model = model.next_level(if level < with_id { policy.stable_id(7) } else { policy });
            run(&mut model, ops.into_iter().map(|op| (op, usize::MAX)));
        }
    }

    #[test]
    fn a_pool_matches_the_model_between_panics(
        policy in model_policies(),
        script in vec((ops(), panic_points()), 0..100),
    ) {
        run(&mut Model::new(policy), script);
    }
}
