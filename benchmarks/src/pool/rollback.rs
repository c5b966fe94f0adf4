//! Saving a frame and going back to it, against cloning a slot map.

use pool_core::{Pool, Snapshot};
use slotmap::{DefaultKey, DenseSlotMap, SlotMap};

use super::stores::Store;
use super::workloads::{LIVE, filled};
use crate::harness::Role::{self, Ours, Peer};
use crate::harness::{Contender, OURS, Round, Table, Workload, time};
use crate::objects::{DerivedClone, Heap, Object, Plain};

const ROLLBACKS: usize = 10;

pub fn table() -> Table {
    Table {
        title: "Save and restore, 10,000 live objects: ns per object",
        workloads: vec![
            workload::<Heap, DerivedClone>(
                "derived",
                "Heap; the slot maps' objects derive `Clone`",
                2.0,
            ),
            workload::<Heap, Heap>("heap", "Heap; theirs have our `clone_from`", 0.85),
            workload::<Plain, Plain>("plain", "Plain", 0.75),
        ],
    }
}

/// Our pool holds `T`, and the peers hold `P`.
fn workload<T: Object + Clone, P: Object + Clone>(
    name: &str,
    label: &str,
    target: f64,
) -> Workload {
    type Sparse<P> = SlotMap<DefaultKey, P>;
    type Dense<P> = DenseSlotMap<DefaultKey, P>;
    let roll_back = |pool: &mut Pool<T>, saved: &mut Snapshot<T>| {
        pool.snapshot_into(saved);
        pool.restore(saved).expect("the snapshot is its own");
    };
    Workload {
        name: format!("rollback/{name}"),
        label: label.to_owned(),
        target: Some(target),
        contenders: vec![
            contender(OURS, Ours, roll_back),
            contender("SlotMap `clone`", Peer, by_clone::<Sparse<P>>),
            contender("SlotMap `clone_from`", Peer, by_clone_from::<Sparse<P>>),
            contender("DenseSlotMap `clone`", Peer, by_clone::<Dense<P>>),
            contender("DenseSlotMap `clone_from`", Peer, by_clone_from::<Dense<P>>),
        ],
    }
}

fn by_clone<S: Clone>(store: &mut S, saved: &mut S) {
    *saved = store.clone();
    *store = saved.clone();
}

fn by_clone_from<S: Clone>(store: &mut S, saved: &mut S) {
    saved.clone_from(store);
    store.clone_from(saved);
}

fn contender<T: Object, S: Store<T>, Saved: Default + 'static>(
    name: &'static str,
    role: Role,
    roll_back: fn(&mut S, &mut Saved),
) -> Contender {
    Contender::new(name, role, move || {
        // One slot in ten is free, and the save has seen it live, as after some frames of play.
        let (mut store, mut keys) = filled::<T, S>(LIVE + LIVE / 9);
        let mut saved = Saved::default();
        roll_back(&mut store, &mut saved);
        fastrand::Rng::with_seed(7).shuffle(&mut keys);
        keys.drain(LIVE..).for_each(|key| store.release(key));
        move || {
            let elapsed = time(|| (0..ROLLBACKS).for_each(|_| roll_back(&mut store, &mut saved)));
            Round::new(elapsed, LIVE * ROLLBACKS, store.checksum())
        }
    })
}
