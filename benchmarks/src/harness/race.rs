//! Interleaves the contenders round by round, so that a noisy moment costs them all alike.

use std::time::{Duration, Instant};

use super::{Contender, Role, Workload, median};

/// Where a contender's memory happens to lie can change its time by a fifth. So a race has several
/// heats, each with new contenders.
const HEATS: usize = if cfg!(test) { 1 } else { 7 };
const WARM_UP_ROUNDS: usize = 2;
/// A heat lasts for at least this many rounds and at least this long.
const MIN_ROUNDS: usize = if cfg!(test) { 1 } else { 3 };
const MIN_TIME: Duration = Duration::from_millis(if cfg!(test) { 0 } else { 200 });

pub struct Outcome<'a> {
    pub workload: &'a Workload,
    /// Nanoseconds, in the order of the workload's contenders.
    pub medians: Vec<f64>,
}

impl Workload {
    /// Panics if the contenders' checksums ever differ.
    pub fn race(&self) -> Outcome<'_> {
        let mut samples = vec![Vec::new(); self.contenders.len()];
        let mut rng = fastrand::Rng::with_seed(0);
        (0..HEATS).for_each(|_| self.heat(&mut samples, &mut rng));
        Outcome {
            workload: self,
            medians: samples.into_iter().map(median).collect(),
        }
    }

    fn heat(&self, samples: &mut [Vec<f64>], rng: &mut fastrand::Rng) {
        let mut runners: Vec<_> = self.contenders.iter().enumerate().collect();
        rng.shuffle(&mut runners);
        let prepare = |(i, contender): (usize, &Contender)| (i, contender.prepare());
        let mut runners: Vec<_> = runners.into_iter().map(prepare).collect();
        let start = Instant::now();
        let mut played = 0;
        while played < WARM_UP_ROUNDS + MIN_ROUNDS || start.elapsed() < MIN_TIME {
            // Nobody should always inherit the same neighbour's caches and heap.
            rng.shuffle(&mut runners);
            let mut first = None;
            for &mut (i, ref mut play) in &mut runners {
                let round = play();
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

    /// The best time in a role divided by ours.
    pub fn ratio(&self, role: Role) -> Option<f64> {
        Some(self.best(role)?.1 / self.best(Role::Ours)?.1)
    }

    /// The fastest of the peers and the textbook pool, with its ratio.
    pub fn rival(&self) -> Option<(&'static str, f64)> {
        let rival = |role| Some((self.best(role)?.0, self.ratio(role)?));
        let rivals = [Role::Peer, Role::Textbook].into_iter().filter_map(rival);
        rivals.min_by(|a, b| a.1.total_cmp(&b.1))
    }
}
