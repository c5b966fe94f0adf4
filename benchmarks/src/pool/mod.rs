//! `Pool` against slab, slotmap, thunderdome, bitarena, and pools written by hand.

mod by_hand;
pub mod options;
pub mod rollback;
pub mod stores;
pub mod workloads;

use pool_core::Pool;
use slab::Slab;
use slotmap::{DefaultKey, DenseSlotMap, SlotMap};
use thunderdome::Arena;

use crate::harness::Role::{Ours, Peer};
use crate::harness::{Contender, OURS, Role, Table, Workload};
use crate::objects::{Heap, Object, Plain};
use by_hand::{Textbook, WithSpares};
use stores::Store;
use workloads::{AfterBurst, Churn, Frame, GameFrame, Job, Lookup, Sparse, Volley};

pub fn table() -> Table {
    let game = ("game", "Game frame");
    let short = ("frame-short", "Frame, lives of 1–8 frames");
    let long = ("frame-long", "Frame, lives of 10–110 frames");
    let burst = ("after-burst", "Frame, 1,000 live after a burst");
    let churn = ("churn", "Release one, spawn one");
    let volley = ("volley", "Release 100, spawn 100");
    Table {
        title: "`Pool`, 10,000 live objects: ns per object or operation",
        workloads: vec![
            workload::<Plain>(game, 0.9, GameFrame),
            workload::<Heap>(game, 1.05, GameFrame),
            workload::<Plain>(short, 1.25, Frame(1..=8)),
            workload::<Heap>(short, 1.5, Frame(1..=8)),
            workload::<Plain>(long, 0.95, Frame(10..=110)),
            workload::<Heap>(long, 1.1, Frame(10..=110)),
            workload::<Plain>(burst, 1.0, AfterBurst),
            workload::<Heap>(burst, 1.3, AfterBurst),
            workload::<Plain>(churn, 0.75, Churn),
            workload::<Heap>(churn, 1.65, Churn),
            workload::<Plain>(volley, 0.85, Volley),
            workload::<Heap>(volley, 1.4, Volley),
            workload::<Plain>(("lookup", "Random lookup"), 0.85, Lookup),
            workload::<Plain>(("sparse", "Iterate at 10% occupancy"), 0.4, Sparse),
        ],
    }
}

fn workload<T: Object>((name, label): (&str, &str), target: f64, job: impl Job) -> Workload {
    type Slots<T> = SlotMap<DefaultKey, T>;
    type Dense<T> = DenseSlotMap<DefaultKey, T>;
    Workload {
        name: format!("pool/{name}/{}", T::NAME),
        label: format!("{label} ({})", T::NAME),
        target: Some(target),
        contenders: vec![
            contender::<T, Pool<T>>(OURS, Ours, &job),
            contender::<T, Textbook<T>>("textbook", Role::Textbook, &job),
            contender::<T, WithSpares<Slots<T>, T>>("SlotMap + spares", Peer, &job),
            contender::<T, WithSpares<Dense<T>, T>>("DenseSlotMap + spares", Peer, &job),
            contender::<T, Slab<T>>("slab", Peer, &job),
            contender::<T, Slots<T>>("SlotMap", Peer, &job),
            contender::<T, Dense<T>>("DenseSlotMap", Peer, &job),
            contender::<T, Arena<T>>("thunderdome", Peer, &job),
            contender::<T, bitarena::Arena<T>>("bitarena", Peer, &job),
        ],
    }
}

fn contender<T: Object, S: Store<T>>(name: &'static str, role: Role, job: &impl Job) -> Contender {
    let job = job.clone();
    Contender::new(name, role, move || job.clone().prepare::<T, S>())
}
