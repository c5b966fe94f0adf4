//! `Pool` against slab, slotmap, thunderdome, and a pool written by hand.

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
use stores::{Store, WithSpares};
use workloads::{Churn, Frame, GameFrame, Job, Lookup, Sparse, Volley};

pub fn table() -> Table {
    let game = ("game", "Game frame");
    let short = ("frame-short", "Frame, lives of 1–8 frames");
    let long = ("frame-long", "Frame, lives of 10–110 frames");
    let churn = ("churn", "Release one, spawn one");
    let volley = ("volley", "Release 100, spawn 100");
    Table {
        title: "`Pool`, 10,000 live objects: ns per object or operation",
        workloads: vec![
            workload::<Plain>(game, 0.9, GameFrame),
            workload::<Heap>(game, 1.0, GameFrame),
            workload::<Plain>(short, 1.5, Frame(1..=8)),
            workload::<Heap>(short, 1.9, Frame(1..=8)),
            workload::<Plain>(long, 1.0, Frame(10..=110)),
            workload::<Heap>(long, 1.2, Frame(10..=110)),
            workload::<Plain>(churn, 0.8, Churn),
            workload::<Heap>(churn, 2.2, Churn),
            workload::<Plain>(volley, 0.8, Volley),
            workload::<Heap>(volley, 1.7, Volley),
            workload::<Plain>(("lookup", "Random lookup"), 0.85, Lookup),
            workload::<Plain>(("sparse", "Iterate at 10% occupancy"), 0.4, Sparse),
        ],
    }
}

fn workload<T: Object>((name, label): (&str, &str), target: f64, job: impl Job) -> Workload {
    Workload {
        name: format!("pool/{name}/{}", T::NAME),
        label: format!("{label} ({})", T::NAME),
        target: Some(target),
        contenders: vec![
            contender::<T, Pool<T>>(OURS, Ours, &job),
            contender::<T, WithSpares<T>>("SlotMap + spares", Peer, &job),
            contender::<T, Slab<T>>("slab", Peer, &job),
            contender::<T, SlotMap<DefaultKey, T>>("SlotMap", Peer, &job),
            contender::<T, DenseSlotMap<DefaultKey, T>>("DenseSlotMap", Peer, &job),
            contender::<T, Arena<T>>("thunderdome", Peer, &job),
        ],
    }
}

fn contender<T: Object, S: Store<T>>(name: &'static str, role: Role, job: &impl Job) -> Contender {
    let job = job.clone();
    Contender::new(name, role, move || job.clone().prepare::<T, S>())
}
