//! Iteration in slot order against `oldest_first`, which follows a linked list.

use std::hint::black_box;

use pool_core::Pool;

use crate::harness::{Contender, Role, Round, Table, Workload, size};
use crate::objects::{Object, Plain};
use crate::pool::stores::{Store, fixed};
use crate::pool::workloads::iterate;

const VISITS: usize = size(500_000);

#[derive(Clone, Copy, PartialEq)]
enum Ages {
    InSlotOrder,
    Shuffled,
}

pub fn table() -> Table {
    Table {
        title: "Iterating an `ordered` pool: ns per object",
        workloads: vec![
            workload(
                "fresh",
                "10,000, spawned in slot order",
                size(10_000),
                Ages::InSlotOrder,
            ),
            workload(
                "shuffled",
                "10,000, after random reuse",
                size(10_000),
                Ages::Shuffled,
            ),
            workload(
                "large",
                "500,000, after random reuse",
                size(500_000),
                Ages::Shuffled,
            ),
        ],
    }
}

fn workload(name: &str, label: &str, live: usize, ages: Ages) -> Workload {
    let contender = |name, role, visit: fn(&Pool<Plain>) -> u64| {
        Contender::new(name, role, move || {
            let pool = ordered(live, ages);
            let passes = 0..VISITS / live;
            move || {
                Round::time(VISITS, || {
                    passes.clone().map(|_| visit(black_box(&pool))).sum()
                })
            }
        })
    };
    Workload {
        name: format!("order/{name}"),
        label: label.to_owned(),
        target: None,
        contenders: vec![
            contender("values", Role::Ours, iterate),
            contender("oldest_first", Role::Peer, oldest_first),
        ],
    }
}

fn ordered(live: usize, ages: Ages) -> Pool<Plain> {
    let mut pool = Pool::new("ordered", fixed(live).ordered(true)).expect("the policy is valid");
    let mut handles: Vec<_> = (0..live as u32)
        .map(|id| Store::spawn(&mut pool, id, 1))
        .collect();
    if ages == Ages::Shuffled {
        fastrand::Rng::with_seed(4).shuffle(&mut handles);
        for (id, handle) in (0..).zip(handles) {
            pool.release(handle);
            Store::spawn(&mut pool, id, 1);
        }
    }
    pool
}

#[inline(never)]
fn oldest_first(pool: &Pool<Plain>) -> u64 {
    let objects = pool.oldest_first().expect("the pool is ordered");
    objects.map(|(_, object)| u64::from(object.id())).sum()
}
