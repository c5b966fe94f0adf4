//! The derived reset against the best one that can be written by hand.

use std::hint::black_box;

use pool_core::Poolable;

use crate::harness::{Contender, Role, Round, Table, Workload, size, time};
use crate::objects::{Object, Plain};

/// Few enough to stay in the first-level cache, so that memory hides no difference.
const OBJECTS: usize = 128;
const PASSES: usize = size(4096);

trait Subject: Poolable + 'static {
    fn used() -> Self;
    fn reset_by_hand(&mut self);
    fn state(&self) -> u64;
}

impl Subject for Plain {
    fn used() -> Self {
        Self::new(7, 7)
    }

    #[inline]
    fn reset_by_hand(&mut self) {
        *self = Self::default();
    }

    fn state(&self) -> u64 {
        self.checksum()
    }
}

#[derive(Poolable)]
struct Mixed {
    #[reset = 100]
    health: u32,
    #[reset([0.0, 1.0, 0.0])]
    facing: [f32; 3],
    #[reset]
    target: Option<u32>,
    #[reset]
    path: Vec<u32>,
    #[reset = "idle"]
    action: String,
    #[reset(nested)]
    body: Plain,
    #[keep]
    sprite: u32,
}

impl Subject for Mixed {
    fn used() -> Self {
        Self {
            health: 7,
            facing: [7.0; 3],
            target: Some(7),
            path: vec![7; 7],
            action: "fleeing".to_owned(),
            body: Plain::used(),
            sprite: 7,
        }
    }

    #[inline]
    fn reset_by_hand(&mut self) {
        self.health = 100;
        self.facing = [0.0, 1.0, 0.0];
        self.target = None;
        self.path.clear();
        self.action.clear();
        self.action.push_str("idle");
        self.body.reset_by_hand();
    }

    fn state(&self) -> u64 {
        let numbers = self.health + self.target.unwrap_or(0) + self.sprite;
        let lengths = self.path.len() + self.action.len();
        let facing: f32 = self.facing.iter().sum();
        u64::from(numbers) + lengths as u64 + facing as u64 + self.body.state()
    }
}

pub fn table() -> Table {
    Table {
        title: "Reset: ns per object",
        workloads: vec![
            workload::<Plain>("plain", "32 bytes of plain data"),
            workload::<Mixed>("mixed", "Values, collections and a nested struct"),
        ],
    }
}

fn workload<T: Subject>(name: &str, label: &str) -> Workload {
    Workload {
        name: format!("reset/{name}"),
        label: label.to_owned(),
        target: None,
        contenders: vec![
            Contender::new("derived", Role::Ours, || || round(T::reset)),
            Contender::new("by hand", Role::Peer, || || round(T::reset_by_hand)),
        ],
    }
}

fn round<T: Subject>(reset: impl Fn(&mut T)) -> Round {
    let mut objects: Vec<_> = (0..OBJECTS).map(|_| T::used()).collect();
    let elapsed = time(|| resets(&mut objects, reset));
    Round::new(
        elapsed,
        OBJECTS * PASSES,
        objects.iter().map(T::state).sum(),
    )
}

#[inline(never)]
fn resets<T>(objects: &mut [T], reset: impl Fn(&mut T)) {
    for _ in 0..PASSES {
        for object in &mut *objects {
            reset(black_box(object));
        }
    }
}
