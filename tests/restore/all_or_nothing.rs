//! Whichever pool fails, at whatever depth, a restore changes nothing or leaves every pool usable.

use pool_core::restorable::Restorable;
use pool_core::{Error, Policy, Pool, Snapshot};

use crate::support::{Call, Lab, Probe, at_every_allocation, doubling};

#[derive(Restorable)]
#[restore(derive(Clone))]
struct World {
    #[restore(clone)]
    frame: usize,
    #[restore(nested)]
    first: Pool<Probe>,
    #[restore(nested)]
    levels: Vec<Level>,
    #[restore(nested)]
    last: Box<Pool<Probe>>,
}

#[derive(Restorable)]
#[restore(derive(Clone))]
struct Level {
    #[restore(clone)]
    frame: usize,
    #[restore(nested)]
    teams: [Pool<Probe>; 2],
}

const POOLS: usize = 6;
const POLICY: Policy = doubling(0, 8).ordered(true).stable_id(1);

type Restore = fn(&mut World, &WorldSnapshot) -> Result<(), Error>;
const RESTORES: [Restore; 2] = [World::restore, World::restore_with_hooks];

impl World {
    /// Each pool has as many lives as the frame's number.
    fn new(lab: &Lab, frame: usize) -> Self {
        let pool = || {
            let mut pool = Pool::from_fn("probes", POLICY, lab.factory()).unwrap();
            _ = pool.spawn_many(frame, |n, _, probe| probe.configure(frame * 10 + n));
            pool
        };
        let level = || Level {
            frame,
            teams: [pool(), pool()],
        };
        Self {
            frame,
            first: pool(),
            levels: vec![level(), level()],
            last: Box::new(pool()),
        }
    }

    fn pools(&mut self) -> impl Iterator<Item = &mut Pool<Probe>> {
        let teams = self.levels.iter_mut().flat_map(|level| &mut level.teams);
        [&mut self.first]
            .into_iter()
            .chain(teams)
            .chain([&mut *self.last])
    }

    /// The frames, and each life's handle and value.
    fn state(&mut self) -> Vec<u128> {
        let frames = [self.frame, self.levels[0].frame, self.levels[1].frame];
        let lives = self.pools().flat_map(|pool| &*pool);
        let lives = lives.flat_map(|(handle, probe)| [handle.to_bits(), probe.value as u128]);
        Vec::from_iter(lives.chain(frames.map(|frame| frame as u128)))
    }
}

fn saved_pool(saved: &mut WorldSnapshot, nth: usize) -> &mut Snapshot<Probe> {
    let teams = saved.levels.iter_mut().flat_map(|level| &mut level.teams);
    let mut pools = [&mut saved.first]
        .into_iter()
        .chain(teams)
        .chain([&mut saved.last]);
    pools.nth(nth).unwrap()
}

fn hooks(lab: &Lab) -> [usize; 2] {
    [Call::Spawn, Call::Despawn].map(|call| lab.count(call))
}

/// The error of each restore, after checking that it changed nothing.
fn refusals(saved: &WorldSnapshot) -> [String; 2] {
    RESTORES.map(|restore| {
        let lab = Lab::default();
        let mut world = World::new(&lab, 2);
        let before = (world.state(), hooks(&lab));
        let error = restore(&mut world, saved).unwrap_err();
        assert!(matches!(error, Error::InvalidSnapshot { .. }));
        assert_eq!((world.state(), hooks(&lab)), before);
        error.to_string()
    })
}

#[test]
fn a_snapshot_that_one_pool_refuses_changes_nothing() {
    let lab = Lab::default();
    for (policy, cause) in [
        (POLICY.stable_id(2), "`stable_id` 2"),
        (POLICY.max(9), "raise `max`"),
    ] {
        let mut other = Pool::from_fn("other", policy, lab.factory()).unwrap();
        _ = other.spawn_many(9, |_, _, _| {});
        for nth in 0..POOLS {
            let mut saved = World::new(&lab, 5).snapshot();
            *saved_pool(&mut saved, nth) = other.snapshot();
            assert!(refusals(&saved).iter().all(|error| error.contains(cause)));
        }
    }
}

#[test]
fn a_list_of_another_length_changes_nothing() {
    type Change = fn(&mut WorldSnapshot);
    let changes: [(Change, _); 4] = [
        (|saved| drop(saved.levels.pop()), 1),
        (|saved| saved.levels.push(saved.levels[0].clone()), 3),
        (|saved| saved.levels[1].teams.clear(), 0),
        (|saved| saved.levels[1].teams.push(Snapshot::default()), 3),
    ];
    for (change, len) in changes {
        let mut saved = World::new(&Lab::default(), 5).snapshot();
        change(&mut saved);
        let cause = format!("the snapshot is a list of {len}, and this is a list of 2");
        assert!(refusals(&saved).iter().all(|error| error.contains(&cause)));
    }
}

#[test]
fn a_list_names_itself_as_it_was_written() {
    let mut levels = vec![[pool_core::pool!(<Vec<String>>)]];
    let error = levels.restore(&Vec::new()).unwrap_err().to_string();
    assert!(
        error.starts_with("cannot restore `Vec<[Pool<Vec<String>>; 1]>`: "),
        "{error}"
    );
}

#[test]
fn an_allocation_that_is_refused_changes_nothing() {
    for restore in RESTORES {
        at_every_allocation(0, |scarcity| {
            let lab = Lab::default();
            let (mut source, mut world) = (World::new(&lab, 5), World::new(&lab, 2));
            let (saved, before) = (source.snapshot(), (world.state(), hooks(&lab)));
            match scarcity.during(|| restore(&mut world, &saved)) {
                Ok(()) => assert_eq!(world.state(), source.state()),
                Err(error) => {
                    assert!(matches!(error, Error::OutOfMemory { .. }));
                    assert_eq!((world.state(), hooks(&lab)), before);
                }
            }
        });
    }
}

#[test]
fn after_preparing_nothing_has_changed_and_a_restore_needs_no_memory() {
    for restore in RESTORES {
        let lab = Lab::default();
        let (saved, mut world) = (World::new(&lab, 5).snapshot(), World::new(&lab, 2));
        let before = (world.state(), hooks(&lab));
        world.prepare_restore(&saved).unwrap();
        assert_eq!((world.state(), hooks(&lab)), before);
        let (result, usage) = heap_meter::measure(|| restore(&mut world, &saved));
        assert_eq!((result, usage.allocations, world.frame), (Ok(()), 0, 5));
    }
}

#[test]
fn a_panic_at_any_call_leaves_every_pool_usable() {
    for (restore, frame) in RESTORES.into_iter().flat_map(|it| [(it, 1), (it, 3)]) {
        let mut source = World::new(&Lab::default(), frame);
        let saved = source.snapshot();
        let completed = (0..).find(|&nth| {
            let lab = Lab::default();
            let mut world = World::new(&lab, 2);
            let panicked = lab.panic_at(nth, |_| true, || restore(&mut world, &saved).unwrap());
            for pool in world.pools() {
                pool_core::__private::check_invariants(pool);
                _ = pool.spawn_many(usize::MAX, |n, _, probe| probe.configure(n));
                assert_eq!(
                    pool.values()
                        .map(Probe::visit)
                        .filter(|&it| it < 40)
                        .count(),
                    8
                );
            }
            restore(&mut world, &saved).unwrap();
            assert_eq!(world.state(), source.state());
            drop(world);
            assert_eq!(lab.objects(), 0);
            !panicked
        });
        assert!(completed > Some(POOLS));
    }
}
