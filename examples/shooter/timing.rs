//! Times the game with and without pools.
//!
//! In a single run, the worst frame is whichever one the system happened to interrupt. But the
//! script makes a frame do the same work in every run. So the games take turns for several rounds,
//! and each frame gets the median of its times. An interruption strikes a different frame in each
//! round, and drops out. A frame that is slow for a reason, such as a pool's growth, is slow in
//! every round, and stays: each round starts from the menu, with new pools.

use std::time::{Duration, Instant};

use pool_core::Error;

use crate::game::{Game, play_through};
use crate::inline::Inline;
use crate::pooled::Pooled;
use crate::script::Step;
use crate::unpooled::Unpooled;

pub const ROUNDS: usize = if cfg!(debug_assertions) { 1 } else { 15 };

/// The times of a game's frames.
pub struct Timing {
    pub median: Duration,
    pub worst: Duration,
}

/// The timings of the pooled game, the unpooled one, and the one with inline buffers.
pub fn time_all(script: &[Step]) -> Result<[Timing; 3], Error> {
    let [mut pooled, mut unpooled, mut inline] = [const { Vec::new() }; 3];
    for _ in 0..ROUNDS {
        pooled.push(play_through(script, time::<Pooled>)?);
        unpooled.push(play_through(script, time::<Unpooled>)?);
        inline.push(play_through(script, time::<Inline>)?);
    }
    Ok([pooled, unpooled, inline].map(|rounds| summarise(&rounds)))
}

fn time<G: Game>(game: &mut G, play: &dyn Fn(&mut G)) -> Duration {
    let start = Instant::now();
    play(game);
    start.elapsed()
}

fn summarise(rounds: &[Vec<Duration>]) -> Timing {
    let of_frame = |frame: usize| median(rounds.iter().map(|round| round[frame]).collect());
    let frames: Vec<Duration> = (0..rounds[0].len()).map(of_frame).collect();
    Timing {
        worst: frames.iter().copied().max().unwrap_or_default(),
        median: median(frames),
    }
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}
