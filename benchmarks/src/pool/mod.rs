//! `Pool` against slab, slotmap and thunderdome.

pub mod stores;
pub mod workloads;

use pool_core::Pool;
use slab::Slab;
use slotmap::{DefaultKey, DenseSlotMap, SlotMap};
use thunderdome::Arena;

use crate::harness::Role::{Baseline, Ours, Peer};
use crate::harness::{Contender, OURS, Role, Table, Workload};
use crate::objects::{Heap, Object, Plain};
use stores::Store;
use workloads::{Churn, Frame, Job, Lookup, Sparse, Volley};

pub fn table() -> Table {
    let short = ("frame-short", "Frame, lives of 1–8 frames");
    let long = ("frame-long", "Frame, lives of 10–110 frames");
    let churn = ("churn", "Release one, spawn another");
    Table {
        title: "`Pool`, 10,000 live objects: ns per object or operation",
        workloads: vec![
            workload::<Plain>(short, Some(2.0), Frame(1..=8)),
            workload::<Heap>(short, Some(3.0), Frame(1..=8)),
            workload::<Plain>(long, Some(1.0), Frame(10..=110)),
            workload::<Heap>(long, Some(1.3), Frame(10..=110)),
            workload::<Plain>(churn, Some(0.8), Churn),
            workload::<Heap>(churn, Some(3.0), Churn),
            workload::<Plain>(("volley", "Release 100, spawn 100"), None, Volley),
            workload::<Plain>(("lookup", "Random lookup"), Some(0.8), Lookup),
            workload::<Plain>(("sparse", "Iterate at 10% occupancy"), Some(0.7), Sparse),
        ],
    }
}

fn workload<T: Object>(
    (name, label): (&str, &str),
    target: Option<f64>,
    job: impl Job,
) -> Workload {
    Workload {
        name: format!("pool/{name}/{}", T::NAME),
        label: format!("{label} ({})", T::NAME),
        target,
        contenders: vec![
            contender::<T, Pool<T>>(OURS, Ours, &job),
            contender::<T, Slab<T>>("slab", Peer, &job),
            contender::<T, SlotMap<DefaultKey, T>>("SlotMap", Peer, &job),
            contender::<T, DenseSlotMap<DefaultKey, T>>("DenseSlotMap", Peer, &job),
            contender::<T, Arena<T>>("thunderdome", Peer, &job),
            contender::<T, Vec<T>>("bare Vec", Baseline, &job),
            contender::<T, Vec<Box<T>>>("fresh Box", Baseline, &job),
        ],
    }
}

fn contender<T: Object, S: Store<T>>(name: &'static str, role: Role, job: &impl Job) -> Contender {
    let job = job.clone();
    Contender::new(name, role, move || job.clone().prepare::<T, S>())
}
