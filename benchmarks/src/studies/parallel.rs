//! `par_retain` against `retain`, from an update too light to share out to a heavy one.

use std::hint::black_box;

use pool_core::Pool;

use crate::harness::random::Tape;
use crate::harness::{Contender, Role, Round, Table, Workload, time};
use crate::objects::{Object, Plain};
use crate::pool::stores::Store;
use crate::pool::workloads::LIVE;

const FRAMES: usize = 10;

pub fn table() -> Table {
    Table {
        title: "`par_retain`, 10,000 live objects: ns per object",
        workloads: vec![
            workload::<0>("light", "Light update"),
            workload::<64>("heavy", "Heavy update (64 square roots)"),
        ],
    }
}

fn workload<const ROOTS: usize>(name: &str, label: &str) -> Workload {
    Workload {
        name: format!("parallel/{name}"),
        label: label.to_owned(),
        target: None,
        contenders: vec![
            Contender::new("par_retain", Role::Ours, || {
                prepare(|pool| pool.par_retain(|_, object| update::<ROOTS>(object)))
            }),
            Contender::new("retain", Role::Peer, || {
                prepare(|pool| pool.retain(|_, object| update::<ROOTS>(object)))
            }),
        ],
    }
}

#[inline]
fn update<const ROOTS: usize>(object: &mut Plain) -> bool {
    black_box((0..ROOTS).fold(object.id() as f32, |x, _| (x + 1.0).sqrt()));
    object.update()
}

fn prepare(retain: impl Fn(&mut Pool<Plain>)) -> impl FnMut() -> Round {
    let mut pool = Pool::with_capacity(LIVE);
    let mut lives = Tape::new(10..=110);
    move || {
        let elapsed = time(|| frames(&mut pool, &mut lives, &retain));
        Round::new(elapsed, LIVE * FRAMES, pool.checksum())
    }
}

#[inline(never)]
fn frames(pool: &mut Pool<Plain>, lives: &mut Tape, retain: impl Fn(&mut Pool<Plain>)) {
    for _ in 0..FRAMES {
        for (id, life) in lives.draw(pool.free()) {
            Store::spawn(pool, id, life);
        }
        retain(pool);
    }
}
