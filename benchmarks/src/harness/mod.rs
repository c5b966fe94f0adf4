//! Races contenders against each other and reports their medians.

pub mod chart;
pub mod machine;
pub mod markdown;
mod race;
pub mod random;

use std::time::{Duration, Instant};

pub use race::Outcome;

/// The name under which this library competes.
pub const OURS: &str = "pool-core";

/// The ratio to reach against the textbook pool, in every workload.
pub const TEXTBOOK_TARGET: f64 = 0.9;

/// A number of objects or repetitions. The tests run every workload at a fiftieth of its size.
pub const fn size(full: usize) -> usize {
    if cfg!(test) { full / 50 } else { full }
}

/// Workloads that are printed together.
pub struct Table {
    pub title: &'static str,
    pub workloads: Vec<Workload>,
}

/// One row of a table.
pub struct Workload {
    /// What the command line selects it by.
    pub name: String,
    pub label: String,
    /// The ratio to reach against the best peer.
    pub target: Option<f64>,
    pub contenders: Vec<Contender>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Ours,
    /// The fastest of these sets the ratio.
    Peer,
    /// The least that a pool can do. It has a ratio of its own.
    Textbook,
    /// Shown for scale: it does not offer what a pool does.
    Baseline,
}

pub struct Contender {
    pub name: &'static str,
    pub role: Role,
    prepare: Box<dyn Fn() -> Runner>,
}

/// Plays one more round on each call.
type Runner = Box<dyn FnMut() -> Round>;

impl Contender {
    /// `prepare` builds the contender's state, untimed, and returns what plays a round on it.
    pub fn new<R>(name: &'static str, role: Role, prepare: impl Fn() -> R + 'static) -> Self
    where
        R: FnMut() -> Round + 'static,
    {
        let prepare = Box::new(move || Box::new(prepare()) as Runner);
        Self {
            name,
            role,
            prepare,
        }
    }

    pub fn prepare(&self) -> Runner {
        (self.prepare)()
    }
}

pub struct Round {
    /// Nanoseconds per unit of work.
    pub nanos: f64,
    /// Must be the same for every contender in the same round.
    pub checksum: u64,
}

impl Round {
    pub fn new(elapsed: Duration, units: usize, checksum: u64) -> Self {
        let nanos = elapsed.as_nanos() as f64 / units as f64;
        Self { nanos, checksum }
    }

    /// Times `work`, which returns the checksum.
    pub fn time(units: usize, work: impl FnOnce() -> u64) -> Self {
        let start = Instant::now();
        let checksum = work();
        Self::new(start.elapsed(), units, checksum)
    }
}

pub fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
