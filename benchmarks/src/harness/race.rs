//! Interleaves the contenders round by round, so that a noisy moment costs them all alike.

use std::time::{Duration, Instant};

use super::{Contender, Role, Workload, median};

const WARM_UP_ROUNDS: usize = 2;
/// A race lasts for at least this many rounds and at least this long.
const MIN_ROUNDS: usize = if cfg!(test) { 1 } else { 11 };
const MIN_TIME: Duration = Duration::from_secs(if cfg!(test) { 0 } else { 1 });

pub struct Outcome<'a> {
    pub workload: &'a Workload,
    /// Nanoseconds, in the order of the workload's contenders.
    pub medians: Vec<f64>,
}

impl Workload {
    /// Panics if the contenders' checksums ever differ.
    pub fn race(&self) -> Outcome<'_> {
        let mut runners: Vec<_> = self.contenders.iter().map(Contender::prepare).collect();
        let mut samples = vec![Vec::new(); runners.len()];
        let mut order: Vec<_> = (0..runners.len()).collect();
        let mut rng = fastrand::Rng::with_seed(0);
        let start = Instant::now();
        let mut played = 0;
        while played < WARM_UP_ROUNDS + MIN_ROUNDS || start.elapsed() < MIN_TIME {
            // Nobody should always inherit the same neighbour's caches and heap.
            rng.shuffle(&mut order);
            let mut first = None;
            for &i in &order {
                let round = runners[i]();
                let name = self.contenders[i].name;
                let (other, checksum) = *first.get_or_insert((name, round.checksum));
                assert_eq!(
                    round.checksum, checksum,
                    "{}: {name} and {other} did different work",
                    self.name
                );
                if played >= WARM_UP_ROUNDS {
                    samples[i].push(round.nanos);
                }
            }
            played += 1;
        }
        Outcome {
            workload: self,
            medians: samples.into_iter().map(median).collect(),
        }
    }
}

impl Outcome<'_> {
    /// The name and median of the fastest contender in a role.
    pub fn best(&self, role: Role) -> Option<(&'static str, f64)> {
        (self.workload.contenders.iter().zip(&self.medians))
            .filter(|(contender, _)| contender.role == role)
            .map(|(contender, &nanos)| (contender.name, nanos))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The best peer's time divided by ours.
    pub fn ratio(&self) -> Option<f64> {
        Some(self.best(Role::Peer)?.1 / self.best(Role::Ours)?.1)
    }
}
