//! `SharedPool` and `LocalPool` against opool, poolshark, object-pool and lockfree-object-pool.

mod local;
mod mutex_per_thread;
mod sources;
mod threads;
mod workloads;

use lockfree_object_pool::{LinearObjectPool, MutexObjectPool, SpinLockObjectPool};
use pool_core::SharedPool;

use crate::harness::Role::{Baseline, Ours, Peer};
use crate::harness::{Contender, OURS, Role, Table, Workload};
use local::{LocalSource, OpoolLocal, OpoolPerThread, OursPerThread, Owned, PoolsharkLocal};
use mutex_per_thread::MutexPerThread;
use sources::{Fresh, Opool, Poolshark, Source};
use threads::MAX_THREADS;
use workloads::{Handoff, Hold, Job, hold_here};

pub fn table() -> Table {
    Table {
        title: "`SharedPool` and `LocalPool`, 4 KiB buffers: ns per cycle in each thread",
        workloads: vec![
            hold::<1>(1, 2.5),
            hold::<8>(1, 1.3),
            hold::<1>(2, 6.0),
            hold::<8>(2, 4.5),
            hold::<1>(MAX_THREADS, 1.0),
            shared("handoff", "Dropped on another thread", 1.0, Handoff),
            local::<1, local::Ours, OpoolLocal>("borrowed"),
            local::<8, local::Ours, OpoolLocal>("borrowed"),
            local::<1, Owned<local::Ours>, Owned<OpoolLocal>>("owned"),
            local::<8, Owned<local::Ours>, Owned<OpoolLocal>>("owned"),
            local::<1, OursPerThread, OpoolPerThread>("thread_local"),
        ],
    }
}

fn hold<const HELD: usize>(threads: usize, target: f64) -> Workload {
    let name = format!("threads-{threads}/held-{HELD}");
    let plural = if threads == 1 { "" } else { "s" };
    let label = format!("{threads} thread{plural}, holding {HELD}");
    shared(&name, &label, target, Hold::<HELD> { threads })
}

fn shared(name: &str, label: &str, target: f64, job: impl Job) -> Workload {
    let rivals = [
        contender::<SharedPool<Vec<u8>>>(OURS, Ours, job),
        contender::<Opool>("opool", Peer, job),
        contender::<Poolshark>("poolshark", Peer, job),
    ];
    workload(format!("shared/{name}"), label, target, rivals, job)
}

/// `O` and `P` are our pool for one thread and opool's, with the same kind of guard.
fn local<const HELD: usize, O: LocalSource, P: LocalSource>(guard: &str) -> Workload {
    let rivals = [
        Contender::new(OURS, Ours, hold_here::<HELD, O>),
        Contender::new("opool", Peer, hold_here::<HELD, P>),
        Contender::new("poolshark", Peer, hold_here::<HELD, PoolsharkLocal>),
    ];
    let name = format!("local/{guard}/held-{HELD}");
    let label = format!("LocalPool, {guard}, holding {HELD}");
    workload(name, &label, 1.0, rivals, Hold::<HELD> { threads: 1 })
}

/// Adds to `rivals` the contenders that have only a pool for all threads, and the baselines.
fn workload(
    name: String,
    label: &str,
    target: f64,
    rivals: [Contender; 3],
    job: impl Job,
) -> Workload {
    let mut contenders = Vec::from(rivals);
    contenders.extend([
        contender::<object_pool::Pool<Vec<u8>>>("object-pool", Peer, job),
        contender::<LinearObjectPool<Vec<u8>>>("lockfree (linear)", Peer, job),
        contender::<SpinLockObjectPool<Vec<u8>>>("lockfree (spin)", Peer, job),
        contender::<MutexObjectPool<Vec<u8>>>("lockfree (mutex)", Peer, job),
        contender::<MutexPerThread>("Mutex per thread", Baseline, job),
        contender::<Fresh>("fresh Vec", Baseline, job),
    ]);
    if cfg!(feature = "mimalloc") {
        // A warm pool allocates nothing, so the peers' figures would only repeat.
        contenders.retain(|contender| contender.role != Peer);
    }
    Workload {
        name,
        label: label.to_owned(),
        target: Some(target),
        contenders,
    }
}

fn contender<S: Source>(name: &'static str, role: Role, job: impl Job) -> Contender {
    Contender::new(name, role, move || job.prepare::<S>())
}
