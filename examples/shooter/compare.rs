//! Measures the game with and without pools, and fails unless the pools keep their promise.
//!
//! In a single run, the worst frame is whichever one the system happened to interrupt. But the
//! script makes a frame do the same work in every run. So the games take turns for several rounds,
//! and each frame gets the median of its times. An interruption strikes a different frame in each
//! round, and drops out. A frame that is slow for a reason, such as a pool's growth, is slow in
//! every round, and stays: each round starts from the menu, with new pools.

use std::time::{Duration, Instant};

use pool_core::Error;

use crate::Game;
use crate::pooled::Pooled;
use crate::script::Step;
use crate::unpooled::Unpooled;

/// Counting adds a few nanoseconds to each allocation, which the unpooled game pays.
#[global_allocator]
static HEAP: heap_meter::Meter = heap_meter::Meter;

const ROUNDS: usize = if cfg!(debug_assertions) { 1 } else { 15 };

/// One frame, as measured. A wave's end counts as a frame; the menu and a level's loading do not.
#[derive(Clone)]
struct Sample {
    time: Duration,
    allocations: usize,
    /// No pool grew in it.
    warm: bool,
    score: u32,
    population: usize,
}

pub fn compare(script: &[Step]) -> Result<(), Error> {
    let (mut pooled, mut unpooled) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        pooled.push(measure::<Pooled>(script)?);
        unpooled.push(measure::<Unpooled>(script)?);
    }
    let (pooled, unpooled) = (with_median_times(&pooled), with_median_times(&unpooled));

    let row = |label: &str, cell: &dyn Fn(&[Sample]) -> String| {
        println!("{label:<28}{:>10}{:>10}", cell(&pooled), cell(&unpooled));
    };
    let title = format!("{} frames", pooled.len());
    println!("\n{title:<28}{:>10}{:>10}", "pooled", "unpooled");
    row("score", &|run| run[run.len() - 1].score.to_string());
    row("frames in which a pool grew", &|run| cold(run).to_string());
    row("allocations per frame", &|run| mean_allocations(run.iter()));
    row("allocations per warm frame", &|run| {
        mean_allocations(warm(run))
    });
    row("median frame", &|run| format!("{:.1?}", median_time(run)));
    row("worst frame", &|run| format!("{:.1?}", worst_time(run)));
    let gain = |time: fn(&[Sample]) -> Duration| time(&unpooled).div_duration_f64(time(&pooled));
    let (typical, worst) = (gain(median_time), gain(worst_time));
    println!(
        "With pools it runs {typical:.2}× as fast at the median, and {worst:.2}× at the worst."
    );
    println!("A frame's time is its median over {ROUNDS} runs. It is warm if no pool grew in it.");
    if cfg!(debug_assertions) {
        println!("These times mean little: run with `--release`.");
    }

    for (frame, (pooled, unpooled)) in pooled.iter().zip(&unpooled).enumerate() {
        assert_eq!(
            (pooled.score, pooled.population),
            (unpooled.score, unpooled.population),
            "the games differ in score or population at frame {frame}"
        );
        assert!(
            !pooled.warm || pooled.allocations == 0,
            "warm frame {frame} allocated"
        );
    }
    assert!(
        cold(&pooled) < pooled.len() / 50,
        "the pools never warmed up"
    );
    Ok(())
}

fn measure<G: Game>(script: &[Step]) -> Result<Vec<Sample>, Error> {
    let growths = |game: &G| game.stats().map(|(_, stats)| stats.growths).sum::<u64>();
    let mut game = G::menu()?;
    let mut samples = Vec::with_capacity(script.len());
    for step in script {
        let frame = match step {
            Step::LoadLevel(level) => {
                game.load_level(*level)?;
                continue;
            }
            Step::Play(frame) => Some(frame),
            Step::EndWave => None,
        };
        let growths_before = growths(&game);
        let (time, usage) = heap_meter::measure(|| {
            let start = Instant::now();
            match frame {
                Some(frame) => game.play(frame),
                None => game.end_wave(),
            }
            start.elapsed()
        });
        samples.push(Sample {
            time,
            allocations: usage.allocations,
            warm: growths(&game) == growths_before,
            score: game.score(),
            population: game.population(),
        });
    }
    Ok(samples)
}

fn with_median_times(rounds: &[Vec<Sample>]) -> Vec<Sample> {
    let mut run = rounds[0].clone();
    for (frame, sample) in run.iter_mut().enumerate() {
        sample.time = median(rounds.iter().map(|round| round[frame].time));
    }
    run
}

fn warm(run: &[Sample]) -> impl Iterator<Item = &Sample> + Clone {
    run.iter().filter(|frame| frame.warm)
}

fn cold(run: &[Sample]) -> usize {
    run.len() - warm(run).count()
}

fn median_time(run: &[Sample]) -> Duration {
    median(run.iter().map(|frame| frame.time))
}

fn worst_time(run: &[Sample]) -> Duration {
    run.iter().map(|frame| frame.time).max().unwrap_or_default()
}

fn median(times: impl Iterator<Item = Duration>) -> Duration {
    let mut times: Vec<_> = times.collect();
    times.sort_unstable();
    times[times.len() / 2]
}

fn mean_allocations<'a>(frames: impl Iterator<Item = &'a Sample> + Clone) -> String {
    let total: usize = frames.clone().map(|frame| frame.allocations).sum();
    format!("{:.2}", total as f64 / frames.count() as f64)
}
