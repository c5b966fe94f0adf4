//! A hundred objects scattered over a pool of a million.

use std::hint::black_box;
use std::time::Duration;

use pool_core::Pool;

use crate::harness::{Contender, OURS, Role, Round, Table, Workload, size, time};
use crate::objects::Plain;
use crate::pool::stores::Store;
use crate::pool::workloads::{iterate, scattered};

const SLOTS: usize = size(1_000_000);
const LIVE: usize = 100;
const CALLS: usize = 100;

pub fn table() -> Table {
    Table {
        title: "100 objects in a pool of a million: ns for all 100",
        workloads: vec![
            workload("iterate", "Iterate", iterations),
            workload("flush", "Mark and flush", flushes),
        ],
    }
}

fn workload(name: &str, label: &str, round: fn(&mut Pool<Plain>) -> Round) -> Workload {
    let prepare = move || {
        let mut pool = scattered(LIVE, SLOTS);
        move || round(&mut pool)
    };
    Workload {
        name: format!("nearly-empty/{name}"),
        label: label.to_owned(),
        target: None,
        contenders: vec![Contender::new(OURS, Role::Ours, prepare)],
    }
}

fn iterations(pool: &mut Pool<Plain>) -> Round {
    Round::time(CALLS, || {
        (0..CALLS).map(|_| iterate(black_box(&*pool))).sum()
    })
}

fn flushes(pool: &mut Pool<Plain>) -> Round {
    let mut elapsed = Duration::ZERO;
    for _ in 0..CALLS {
        let handles: Vec<_> = pool.handles().collect();
        elapsed += time(|| {
            for &handle in &handles {
                pool.release_later(handle);
            }
            assert_eq!(pool.flush(), LIVE);
        });
        // The slots freed last are used first, so the objects stay scattered.
        for id in 0..LIVE as u32 {
            Store::spawn(pool, id, 1);
        }
    }
    Round::new(elapsed, CALLS, pool.checksum())
}
