//! The worst frame when 10,000 objects appear at once, pooled against unpooled.

use std::time::Duration;

use pool_core::{Policy, Pool};

use crate::harness::random::Tape;
use crate::harness::{Contender, Role, Round, Table, Workload, size, time};
use crate::objects::{Heap, Object};
use crate::pool::stores::{Store, fixed};

/// Spawns in each frame. The burst has died out by the last.
const SPAWNS: [usize; 12] = [
    100,
    100,
    size(10_000),
    100,
    100,
    100,
    100,
    100,
    100,
    100,
    100,
    100,
];
const ROOM: usize = 11_000;

#[derive(Clone, Copy, PartialEq)]
enum Burst {
    /// The container is new, though building it is not timed.
    First,
    Later,
}

pub fn table() -> Table {
    Table {
        title: "A burst of 10,000 heap-owning objects: ns for the worst frame",
        workloads: vec![
            workload("first", "The first burst", Burst::First),
            workload("later", "A later burst", Burst::Later),
        ],
    }
}

fn workload(name: &str, label: &str, burst: Burst) -> Workload {
    let with_buffers = || {
        let mut object = Heap::new(0, 1);
        pool_core::Poolable::reset(&mut object);
        object
    };
    let prewarmed = move || Pool::from_fn("burst", fixed(ROOM), with_buffers).expect("valid");
    let growing = || Pool::new("burst", Policy::new().max(ROOM)).expect("valid");
    let unpooled = || Vec::<Heap>::with_capacity(ROOM);
    Workload {
        name: format!("burst/{name}/heap"),
        label: label.to_owned(),
        target: None,
        contenders: vec![
            Contender::new("prewarmed pool", Role::Ours, move || {
                prepare(burst, prewarmed)
            }),
            Contender::new("growing pool", Role::Baseline, move || {
                prepare(burst, growing)
            }),
            Contender::new("unpooled Vec", Role::Peer, move || prepare(burst, unpooled)),
        ],
    }
}

fn prepare<S: Store<Heap>>(burst: Burst, build: impl Fn() -> S) -> impl FnMut() -> Round {
    let mut store = build();
    let mut lives = Tape::new(1..=8);
    move || {
        if burst == Burst::First {
            store = build();
        }
        let frames = SPAWNS.map(|spawns| time(|| frame(&mut store, &mut lives, spawns)));
        let worst = frames.into_iter().fold(Duration::ZERO, Duration::max);
        Round::new(worst, 1, store.checksum())
    }
}

#[inline(never)]
fn frame(store: &mut impl Store<Heap>, lives: &mut Tape, spawns: usize) {
    for (id, life) in lives.draw(spawns) {
        store.spawn(id, life);
    }
    store.retain(Heap::update);
}
