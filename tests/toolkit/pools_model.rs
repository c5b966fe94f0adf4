//! Random operations and policies on `Pools`, against plain lists.

use pool_core::{Error, Growth, Overflow, Policy, Pool, PoolHandle, PoolId, Pools};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::tracked::{self, Counts, Tracked};

const NAMES: [&str; 5] = ["", "a", "b", "ab", "A"];

/// An operation on the pools of one type. An `Index` picks from all ids or handles ever issued.
#[derive(Clone, Debug)]
enum Typed {
    Create(&'static str, Policy),
    Insert(&'static str, Policy),
    Remove(Index),
    Persist(Index),
    Spawn(Index, u32),
    Release(Index, Index),
    Mark(Index, Index),
    Pair(Index, Index),
}

#[derive(Clone, Debug)]
enum Operation {
    OnA(Typed),
    OnB(Typed),
    Flush,
    ReleaseAll,
    UnloadScene,
}

/// Of the policies below, only a `Linear` one has a twin: the `Step` of its `prewarm`.
fn act_alike(a: Policy, b: Policy) -> bool {
    let twin = |of: Policy| match of.get_growth() {
        Growth::Linear => of.growth(Growth::Step(of.get_prewarm())),
        _ => of,
    };
    twin(a) == twin(b)
}

fn policy() -> impl Strategy<Value = Policy> {
    let growths = &[
        Growth::Fixed,
        Growth::Linear,
        Growth::Step(3),
        Growth::Double,
    ];
    let overflows = &[Overflow::Refuse, Overflow::RecycleOldest];
    let select = (
        prop::sample::select(growths),
        prop::sample::select(overflows),
    );
    (1..4_usize, 0..6_usize, select).prop_map(|(prewarm, extra, (growth, overflow))| {
        let max = prewarm + if growth == Growth::Fixed { 0 } else { extra };
        let sized = Policy::new().prewarm(prewarm).max(max);
        sized.growth(growth).overflow(overflow)
    })
}

fn typed() -> impl Strategy<Value = Typed> {
    let named = || (prop::sample::select(&NAMES), policy());
    let (one, two) = (any::<Index>, any::<(Index, Index)>);
    prop_oneof![
        3 => named().prop_map(|(name, policy)| Typed::Create(name, policy)),
        2 => named().prop_map(|(name, policy)| Typed::Insert(name, policy)),
        1 => one().prop_map(Typed::Remove),
        1 => one().prop_map(Typed::Persist),
        16 => (one(), any::<u32>()).prop_map(|(id, value)| Typed::Spawn(id, value)),
        4 => two().prop_map(|(id, handle)| Typed::Release(id, handle)),
        8 => two().prop_map(|(id, handle)| Typed::Mark(id, handle)),
        1 => two().prop_map(|(a, b)| Typed::Pair(a, b)),
    ]
}

fn operation() -> impl Strategy<Value = Operation> {
    prop_oneof![
        40 => typed().prop_map(Operation::OnA),
        20 => typed().prop_map(Operation::OnB),
        3 => Just(Operation::Flush),
        1 => Just(Operation::ReleaseAll),
        1 => Just(Operation::UnloadScene),
    ]
}

struct Life {
    /// Its place in `Issued::handles`.
    handle: usize,
    value: u32,
    marked: bool,
}

struct ModelPool {
    name: &'static str,
    kind: char,
    /// Its place in `Issued::ids`.
    id: usize,
    policy: Policy,
    persists: bool,
    capacity: usize,
    /// Oldest first.
    lives: Vec<Life>,
}

impl ModelPool {
    fn grow_to(&mut self, capacity: usize, counts: &mut Counts) {
        counts.builds += capacity - self.capacity;
        counts.resets += capacity - self.capacity;
        self.capacity = capacity;
    }

    /// Frees or builds an object if none is parked, and says whether there now is one.
    fn make_room(&mut self, counts: &mut Counts) -> bool {
        let max = self.policy.get_max();
        if self.lives.len() == max && self.policy.get_overflow() == Overflow::RecycleOldest {
            let oldest = self.lives[0].handle;
            self.end(|life| life.handle == oldest, counts);
        } else if self.lives.len() == self.capacity {
            let step = match self.policy.get_growth() {
                Growth::Linear => self.policy.get_prewarm(),
                Growth::Step(step) => step,
                _ => self.capacity,
            };
            self.grow_to(max.min(self.capacity + step), counts);
        }
        self.lives.len() < self.capacity
    }

    fn end(&mut self, ends: impl Fn(&Life) -> bool, counts: &mut Counts) -> usize {
        let before = self.lives.len();
        self.lives.retain(|life| !ends(life));
        let ended = before - self.lives.len();
        counts.despawns += ended;
        counts.resets += ended;
        ended
    }

    fn count_drop(&self, counts: &mut Counts) {
        counts.despawns += self.lives.len();
        counts.resets += self.lives.len();
        counts.drops += self.capacity + 1;
    }
}

/// Every id and handle of one type that was ever given out.
#[derive(Default)]
struct Issued<const KIND: char> {
    ids: Vec<PoolId<Tracked<KIND>>>,
    handles: Vec<PoolHandle<Tracked<KIND>>>,
}

/// Mostly one of the last few, which are likely to be alive.
fn pick<T: Copy>(all: &[T], index: Index) -> Option<(usize, T)> {
    let age = index.index(1000);
    let age = if age < 850 { age % 3 } else { age };
    let place = all.len().checked_sub(1)? - age % all.len();
    Some((place, all[place]))
}

/// The real thing beside its model.
#[derive(Default)]
struct World {
    real: Pools,
    model: Vec<ModelPool>,
    counts: Counts,
}

impl World {
    fn position(&self, kind: char, id: usize) -> Option<usize> {
        let mut model = self.model.iter();
        model.position(|pool| (pool.kind, pool.id) == (kind, id))
    }

    fn add<const KIND: char>(
        &mut self,
        issued: &mut Issued<KIND>,
        (name, policy): (&'static str, Policy),
        by_insert: bool,
    ) {
        let template = Tracked::<KIND>::new();
        self.counts.builds += 1;
        let result = if by_insert {
            let pool = Pool::from_template(name, policy, template).unwrap();
            self.real.insert(pool)
        } else {
            self.real.create(name, policy, template)
        };

        let mut pool = ModelPool {
            name,
            kind: KIND,
            id: issued.ids.len(),
            policy,
            persists: false,
            capacity: 0,
            lives: Vec::new(),
        };
        let holder = self.model.iter().find(|pool| pool.name == name);
        if by_insert || holder.is_none() {
            pool.grow_to(policy.get_prewarm(), &mut self.counts);
        }
        match holder {
            None => {
                issued.ids.push(result.unwrap());
                self.model.push(pool);
                return;
            }
            Some(_) if by_insert => assert!(matches!(result, Err(Error::NameTaken { .. }))),
            Some(holder) if holder.kind == KIND && act_alike(holder.policy, policy) => {
                assert_eq!(result, Ok(issued.ids[holder.id]));
            }
            Some(holder) if holder.kind == KIND => {
                assert!(matches!(result, Err(Error::NameTaken { .. })));
            }
            Some(_) => assert!(matches!(result, Err(Error::WrongType { .. }))),
        }
        pool.count_drop(&mut self.counts);
    }

    /// `None` if there was nothing to pick, or the id was dead.
    fn apply<const KIND: char>(&mut self, issued: &mut Issued<KIND>, typed: Typed) -> Option<()> {
        let target = |index| pick(&issued.ids, index).map(|(n, id)| (self.position(KIND, n), id));
        match typed {
            Typed::Create(name, policy) => self.add(issued, (name, policy), false),
            Typed::Insert(name, policy) => self.add(issued, (name, policy), true),
            Typed::Remove(index) => {
                let (position, id) = target(index)?;
                let name = self.real.remove(id).map(|pool| pool.name().to_owned());
                assert_eq!(name.as_deref(), position.map(|at| self.model[at].name));
                self.model.remove(position?).count_drop(&mut self.counts);
            }
            Typed::Persist(index) => {
                let (position, id) = target(index)?;
                assert_eq!(self.real.persist(id), position.is_some());
                self.model[position?].persists = true;
            }
            Typed::Spawn(index, value) => {
                let (position, id) = target(index)?;
                assert_eq!(self.real.get_mut(id).is_some(), position.is_some());
                let pool = &mut self.model[position?];
                let spawned = self.real[id].spawn_with(|object| object.value += value);
                assert_eq!(spawned.is_ok(), pool.make_room(&mut self.counts));
                let handle = issued.handles.len();
                issued.handles.push(spawned.ok()?);
                self.counts.spawns += 1;
                let marked = false;
                pool.lives.push(Life {
                    handle,
                    value,
                    marked,
                });
            }
            Typed::Release(index, life) => {
                let ((position, id), (n, handle)) = (target(index)?, pick(&issued.handles, life)?);
                let ended = self.model[position?].end(|life| life.handle == n, &mut self.counts);
                assert_eq!(self.real[id].release(handle), ended == 1);
            }
            Typed::Mark(index, life) => {
                let ((position, id), (n, handle)) = (target(index)?, pick(&issued.handles, life)?);
                let mut lives = self.model[position?].lives.iter_mut();
                let unmarked = lives.find(|life| life.handle == n && !life.marked);
                assert_eq!(self.real[id].release_later(handle), unmarked.is_some());
                unmarked?.marked = true;
            }
            Typed::Pair(a, b) => {
                let ((at_a, a), (at_b, b)) = (target(a)?, target(b)?);
                let expected = at_a.zip(at_b).filter(|(a, b)| a != b);
                assert_eq!(
                    self.real
                        .get_pair_mut(a, b)
                        .map(|(a, b)| (a.name(), b.name())),
                    expected.map(|(a, b)| (self.model[a].name, self.model[b].name))
                );
            }
        }
        Some(())
    }

    fn end_everywhere(&mut self, ends: fn(&Life) -> bool) -> usize {
        let model = self.model.iter_mut();
        model.map(|pool| pool.end(ends, &mut self.counts)).sum()
    }

    fn unload_model(&mut self, survives: fn(&ModelPool) -> bool) {
        for pool in self.model.iter().filter(|pool| !survives(pool)) {
            pool.count_drop(&mut self.counts);
        }
        self.model.retain(survives);
    }

    fn check_type<const KIND: char>(&self, issued: &Issued<KIND>) {
        let of_kind = self.model.iter().filter(|pool| pool.kind == KIND);
        let real_names = self.real.of_type::<Tracked<KIND>>().map(Pool::name);
        assert!(real_names.eq(of_kind.clone().map(|pool| pool.name)));

        for (n, &id) in issued.ids.iter().enumerate() {
            assert_eq!(self.real.contains(id), self.position(KIND, n).is_some());
        }
        for pool in of_kind {
            let real = &self.real[issued.ids[pool.id]];
            for (n, &handle) in issued.handles.iter().enumerate() {
                let life = pool.lives.iter().find(|life| life.handle == n);
                let value = real.get(handle).map(|object| object.value);
                assert_eq!(value, life.map(|life| life.value));
            }
        }
        for name in NAMES {
            let holder = self.model.iter().find(|pool| pool.name == name);
            match (self.real.find::<Tracked<KIND>>(name), holder) {
                (Ok(id), Some(pool)) if pool.kind == KIND => assert_eq!(id, issued.ids[pool.id]),
                (Err(Error::WrongType { .. }), Some(pool)) if pool.kind != KIND => {}
                (Err(Error::NoSuchPool { .. }), None) => {}
                (found, _) => panic!("`{name}` gave {found:?}"),
            }
        }
    }

    fn check_counters(&self) {
        let (real, model) = (self.real.stats(), self.model.iter());
        let real = real.map(|(name, stats)| (name, stats.in_use, stats.capacity));
        let model = model.map(|pool| (pool.name, pool.lives.len(), pool.capacity));
        assert_eq!(Vec::from_iter(real), Vec::from_iter(model));
        assert_eq!(tracked::counts(), self.counts);
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn pools_behave_like_the_model(operations in prop::collection::vec(operation(), 0..=200)) {
        tracked::restart();
        let mut world = World::default();
        let (mut a, mut b) = (Issued::<'a'>::default(), Issued::<'b'>::default());
        for operation in operations {
            match operation {
                Operation::OnA(typed) => _ = world.apply(&mut a, typed),
                Operation::OnB(typed) => _ = world.apply(&mut b, typed),
                Operation::Flush => {
                    assert_eq!(world.real.flush(), world.end_everywhere(|life| life.marked));
                }
                Operation::ReleaseAll => {
                    world.real.release_all();
                    world.end_everywhere(|_| true);
                }
                Operation::UnloadScene => {
                    world.real.unload_scene();
                    world.unload_model(|pool| pool.persists);
                }
            }
            world.check_type(&a);
            world.check_type(&b);
            world.check_counters();
        }

        world.real = Pools::new();
        world.unload_model(|_| false);
        world.check_counters();
        assert_eq!(world.counts.drops, world.counts.builds);
        assert_eq!(world.counts.despawns, world.counts.spawns);
    }
}
