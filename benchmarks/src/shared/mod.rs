//! `SharedPool` and `LocalPool` against other pools that hand out guards.

mod local;
mod mutex_per_thread;
mod sharded;
mod sources;
mod threads;
mod workloads;

use std::sync::Arc;

use lockfree_object_pool::{LinearObjectPool, MutexObjectPool, SpinLockObjectPool};
use pool_core::SharedPool;
use zeropool::ZeroPool;

use crate::harness::Role::{Baseline, Ours, Peer};
use crate::harness::{Contender, OURS, Table, Workload};
use local::{LocalSource, OpoolLocal, OpoolPerThread, OursPerThread, Owned};
use mutex_per_thread::MutexPerThread;
use sharded::Sharded;
use sources::{Fresh, Opool, Poolshark, PoolsharkLocal};
use threads::MAX_THREADS;
use workloads::{handoff, handoff_in_ring, hold_here, hold_on};

pub fn tables() -> [Table; 3] {
    [
        Table {
            title: "`SharedPool`, 4 KiB buffers: ns per cycle in each thread",
            workloads: vec![
                hold::<1>(1, 1.4),
                hold::<8>(1, 1.2),
                hold::<1>(2, 1.4),
                hold::<8>(2, 1.2),
                hold::<1>(MAX_THREADS, 1.0),
            ],
        },
        Table {
            title: "`SharedPool` in a pipeline: ns per cycle",
            workloads: vec![pipeline()],
        },
        Table {
            title: "`LocalPool`, 4 KiB buffers: ns per cycle",
            workloads: vec![
                local::<1, local::Ours, OpoolLocal>("borrowed"),
                local::<8, local::Ours, OpoolLocal>("borrowed"),
                local::<1, Owned<local::Ours>, Owned<OpoolLocal>>("owned"),
                local::<8, Owned<local::Ours>, Owned<OpoolLocal>>("owned"),
                local::<1, OursPerThread, OpoolPerThread>("thread_local"),
            ],
        },
    ]
}

/// Every pool that threads can share, where `$play` prepares the one that is named `$source`.
macro_rules! contenders {
    ($source:ident => $play:expr, $sharded:ty) => {
        contenders!(@ $source => $play;
            SharedPool<Vec<u8>>, OURS, Ours;
            Opool, "opool", Peer;
            Poolshark, "poolshark", Peer;
            PoolsharkLocal, "LPooled", Peer;
            object_pool::Pool<Vec<u8>>, "object-pool", Peer;
            LinearObjectPool<Vec<u8>>, "lockfree (linear)", Peer;
            SpinLockObjectPool<Vec<u8>>, "lockfree (spin)", Peer;
            MutexObjectPool<Vec<u8>>, "lockfree (mutex)", Peer;
            $sharded, "sharded-slab", Peer;
            ZeroPool, "zeropool", Peer;
            MutexPerThread, "mutex per thread", Peer;
            Fresh, "fresh Vec", Baseline;
        )
    };
    (@ $source:ident => $play:expr; $($pool:ty, $name:expr, $role:expr;)*) => {
        vec![$({
            type $source = $pool;
            Contender::new($name, $role, move || $play)
        }),*]
    };
}

fn hold<const HELD: usize>(threads: usize, target: f64) -> Workload {
    let plural = if threads == 1 { "" } else { "s" };
    workload(
        format!("shared/threads-{threads}/held-{HELD}"),
        format!("{threads} thread{plural}, holding {HELD}"),
        target,
        contenders!(S => hold_on::<HELD, S>(threads), Sharded),
    )
}

fn pipeline() -> Workload {
    let mut contenders = contenders!(S => handoff::<S>(), Arc<Sharded>);
    contenders.push(Contender::new("thingbuf", Peer, handoff_in_ring));
    let (name, label) = ("shared/handoff", "Dropped on another thread");
    workload(name.into(), label.into(), 1.0, contenders)
}

/// `O` and `P` are our pool for one thread and opool's, with the same kind of guard.
fn local<const HELD: usize, O: LocalSource, P: LocalSource>(guard: &str) -> Workload {
    workload(
        format!("local/{guard}/held-{HELD}"),
        format!("LocalPool, {guard}, holding {HELD}"),
        1.0,
        vec![
            Contender::new(OURS, Ours, hold_here::<HELD, O>),
            Contender::new("opool", Peer, hold_here::<HELD, P>),
            Contender::new("LPooled", Peer, hold_here::<HELD, PoolsharkLocal>),
            Contender::new("fresh Vec", Baseline, hold_here::<HELD, Fresh>),
        ],
    )
}

fn workload(name: String, label: String, target: f64, mut contenders: Vec<Contender>) -> Workload {
    if cfg!(feature = "mimalloc") {
        // The other peers allocate nothing once warm, so their figures would only repeat.
        contenders.retain(|contender| contender.role != Peer || contender.name == "LPooled");
    }
    Workload {
        name,
        label,
        target: Some(target),
        contenders,
    }
}
