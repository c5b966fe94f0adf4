//! `SharedPool` against opool, object-pool and lockfree-object-pool.

mod mutex_per_thread;
mod sources;
mod threads;
mod workloads;

use lockfree_object_pool::{LinearObjectPool, MutexObjectPool, SpinLockObjectPool};
use pool_core::SharedPool;

use crate::harness::Role::{Baseline, Ours, Peer};
use crate::harness::{Contender, OURS, Role, Table, Workload};
use mutex_per_thread::MutexPerThread;
use sources::{Fresh, Opool, Source};
use threads::MAX_THREADS;
use workloads::{Handoff, Hold, Job};

pub fn table() -> Table {
    Table {
        title: "`SharedPool`, 4 KiB buffers: ns per cycle in each thread",
        workloads: vec![
            hold::<1>(1, 2.5),
            hold::<8>(1, 1.3),
            hold::<1>(2, 6.0),
            hold::<8>(2, 6.0),
            hold::<1>(MAX_THREADS, 1.0),
            workload("handoff", "Dropped on another thread", 1.0, Handoff),
        ],
    }
}

fn hold<const HELD: usize>(threads: usize, target: f64) -> Workload {
    let name = format!("threads-{threads}/held-{HELD}");
    let plural = if threads == 1 { "" } else { "s" };
    let label = format!("{threads} thread{plural}, holding {HELD}");
    workload(&name, &label, target, Hold::<HELD> { threads })
}

fn workload(name: &str, label: &str, target: f64, job: impl Job) -> Workload {
    let mut contenders = vec![
        contender::<SharedPool<Vec<u8>>>(OURS, Ours, job),
        contender::<Opool>("opool", Peer, job),
        contender::<object_pool::Pool<Vec<u8>>>("object-pool", Peer, job),
        contender::<LinearObjectPool<Vec<u8>>>("lockfree (linear)", Peer, job),
        contender::<SpinLockObjectPool<Vec<u8>>>("lockfree (spin)", Peer, job),
        contender::<MutexObjectPool<Vec<u8>>>("lockfree (mutex)", Peer, job),
        contender::<MutexPerThread>("Mutex per thread", Baseline, job),
        contender::<Fresh>("fresh Vec", Baseline, job),
    ];
    if cfg!(feature = "mimalloc") {
        // A warm pool allocates nothing, so the peers' figures would only repeat.
        contenders.retain(|contender| contender.role != Peer);
    }
    Workload {
        name: format!("shared/{name}"),
        label: label.to_owned(),
        target: Some(target),
        contenders,
    }
}

fn contender<S: Source>(name: &'static str, role: Role, job: impl Job) -> Contender {
    Contender::new(name, role, move || job.prepare::<S>())
}
