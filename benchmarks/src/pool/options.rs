//! What a policy's options cost, and how loading a save scales.

use pool_core::{Overflow, Policy, Pool, Snapshot};

use super::stores::{Store, fixed};
use super::workloads::{LIVE, churning, overflowing};
use crate::harness::Role::{Baseline, Ours, Peer};
use crate::harness::{Contender, OURS, Round, Table, Workload, size, time};
use crate::objects::Plain;

fn pool(policy: Policy) -> Pool<Plain> {
    Pool::new("plain", policy).expect("the policy is valid")
}

pub fn costs() -> Table {
    let contender = |name, role, policy| Contender::new(name, role, move || churning(pool(policy)));
    Table {
        title: "A policy's options: ns to release one plain object and spawn one",
        workloads: vec![Workload {
            name: "options/churn".to_owned(),
            label: "10,000 live objects".to_owned(),
            target: None,
            contenders: vec![
                contender("`stable_id`", Ours, fixed(LIVE).stable_id(1)),
                contender("neither", Peer, fixed(LIVE)),
                contender("`ordered`", Baseline, fixed(LIVE).ordered(true)),
            ],
        }],
    }
}

pub fn recycling() -> Table {
    let policy = fixed(LIVE).overflow(Overflow::RecycleOldest);
    Table {
        title: "`RecycleOldest`: ns to spawn one plain object in a full pool",
        workloads: vec![Workload {
            name: "options/recycle".to_owned(),
            label: "10,000 live objects".to_owned(),
            target: None,
            contenders: vec![Contender::new(OURS, Ours, move || {
                overflowing(pool(policy))
            })],
        }],
    }
}

pub fn loading() -> Table {
    let workload = |objects: usize| Workload {
        name: format!("load/{objects}"),
        label: format!("{objects} plain objects"),
        target: None,
        contenders: vec![Contender::new(OURS, Ours, move || loads(objects))],
    };
    Table {
        title: "Loading a postcard save into an `ordered` pool: ns per object",
        workloads: [10_000, 100_000, 1_000_000].map(size).map(workload).into(),
    }
}

fn loads(objects: usize) -> impl FnMut() -> Round {
    let mut pool = pool(fixed(objects).ordered(true));
    let mut handles = Vec::from_iter((0..objects).map(|_| Store::spawn(&mut pool, 0, 1)));
    // So that slot order says nothing of spawn order.
    fastrand::Rng::with_seed(6).shuffle(&mut handles);
    for handle in handles {
        pool.release(handle);
        Store::spawn(&mut pool, 1, 1);
    }
    let save = postcard::to_allocvec(&pool.snapshot()).expect("a snapshot serialises");
    move || {
        let elapsed = time(|| {
            let snapshot: Snapshot<Plain> = postcard::from_bytes(&save).expect("the save is sound");
            pool.restore(&snapshot).expect("the save is its own");
        });
        Round::new(elapsed, objects, pool.checksum())
    }
}
