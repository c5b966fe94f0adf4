//! Saving a frame and going back to it, against cloning a slot map.

use std::time::Duration;

use pool_core::{Pool, Snapshot};
use slotmap::{DefaultKey, DenseSlotMap, SlotMap};

use super::stores::Store;
use super::workloads::{LIVE, frame};
use crate::harness::Role::{self, Ours, Peer};
use crate::harness::random::Tape;
use crate::harness::{Contender, OURS, Round, Table, Workload, time};
use crate::objects::{DerivedClone, Heap, Kept, Object, Plain};

const ROLLBACKS: usize = 10;

/// What the store holds, and what happens to it between the timed calls.
#[derive(Clone, Copy)]
struct Scene {
    name: &'static str,
    label: &'static str,
    slots: usize,
    /// How many frames are played after a save, and again after the restore.
    frames: usize,
}

const TENTH_FREE: Scene = Scene {
    name: "tenth-free",
    label: "One slot in ten free",
    slots: LIVE + LIVE / 9,
    frames: 0,
};

const ADVANCING: Scene = Scene {
    name: "advancing",
    label: "The game advances",
    frames: 2,
    ..TENTH_FREE
};

const HALF_FREE: Scene = Scene {
    name: "half-free",
    label: "Half the slots free",
    slots: LIVE * 2,
    frames: 0,
};

pub fn table() -> Table {
    Table {
        title: "Save and restore, 10,000 live objects: ns per object",
        workloads: vec![
            workload::<Heap, DerivedClone>(TENTH_FREE, 2.0),
            workload::<Plain, Plain>(TENTH_FREE, 1.0),
            workload::<Kept, Kept>(TENTH_FREE, 1.0),
            workload::<Heap, Heap>(TENTH_FREE, 0.85),
            workload::<Plain, Plain>(ADVANCING, 1.0),
            workload::<Heap, Heap>(ADVANCING, 0.85),
            workload::<Plain, Plain>(HALF_FREE, 0.85),
            workload::<Heap, Heap>(HALF_FREE, 0.85),
        ],
    }
}

/// Our pool holds `T`, and the peers hold `P`.
fn workload<T: Object + Clone, P: Object + Clone>(scene: Scene, target: f64) -> Workload {
    type Sparse<P> = SlotMap<DefaultKey, P>;
    type Dense<P> = DenseSlotMap<DefaultKey, P>;
    let restore = |pool: &mut Pool<T>, saved: &Snapshot<T>| {
        pool.restore(saved).expect("the snapshot is its own");
    };
    Workload {
        name: format!("rollback/{}/{}", scene.name, P::NAME),
        label: format!("{} ({})", scene.label, P::NAME),
        target: Some(target),
        contenders: vec![
            contender(OURS, Ours, scene, Pool::snapshot_into, restore),
            by_clone::<P, Sparse<P>>("SlotMap `clone`", scene),
            by_clone_from::<P, Sparse<P>>("SlotMap `clone_from`", scene),
            by_clone::<P, Dense<P>>("DenseSlotMap `clone`", scene),
            by_clone_from::<P, Dense<P>>("DenseSlotMap `clone_from`", scene),
            // It has no `clone_from` of its own.
            by_clone::<P, bitarena::Arena<P>>("bitarena `clone`", scene),
        ],
    }
}

fn by_clone<T: Object, S: Store<T> + Clone + Default>(
    name: &'static str,
    scene: Scene,
) -> Contender {
    let save = |store: &S, saved: &mut S| *saved = store.clone();
    contender(name, Peer, scene, save, |to, from| *to = from.clone())
}

fn by_clone_from<T: Object, S: Store<T> + Clone + Default>(
    name: &'static str,
    scene: Scene,
) -> Contender {
    let save = |store: &S, saved: &mut S| saved.clone_from(store);
    contender(name, Peer, scene, save, S::clone_from)
}

fn contender<T: Object, S: Store<T>, Saved: Default + 'static>(
    name: &'static str,
    role: Role,
    scene: Scene,
    save: fn(&S, &mut Saved),
    restore: fn(&mut S, &Saved),
) -> Contender {
    Contender::new(name, role, move || {
        let (mut store, mut lives) = (S::with_capacity(scene.slots), Tape::new(10..=110));
        let first_lives = lives.draw(scene.slots);
        let mut keys = Vec::from_iter(first_lives.map(|(id, life)| store.spawn(id, life - 9)));
        // The save has seen the free slots live, as after some frames of play.
        let mut saved = Saved::default();
        save(&store, &mut saved);
        fastrand::Rng::with_seed(7).shuffle(&mut keys);
        keys.drain(LIVE..).for_each(|key| store.release(key));

        let mut play = move |store: &mut S| {
            (0..scene.frames).for_each(|_| frame(store, &mut lives, LIVE));
        };
        move || {
            let mut elapsed = Duration::ZERO;
            for _ in 0..ROLLBACKS {
                elapsed += time(|| save(&store, &mut saved));
                play(&mut store);
                elapsed += time(|| restore(&mut store, &saved));
                play(&mut store);
            }
            Round::new(elapsed, LIVE * ROLLBACKS, store.checksum())
        }
    })
}
