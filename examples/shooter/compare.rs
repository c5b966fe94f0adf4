//! Measures the game with and without pools, and fails unless the pools keep their promise.

use std::time::{Duration, Instant};

use pool_core::Error;

use crate::Game;
use crate::pooled::Pooled;
use crate::script::Step;
use crate::unpooled::Unpooled;

#[global_allocator]
static HEAP: heap_meter::Meter = heap_meter::Meter;

/// The games take turns, and each frame gets its median time, which leaves out the system's noise.
const ROUNDS: usize = if cfg!(debug_assertions) { 1 } else { 9 };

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
    row("median frame", &|run| {
        format!("{:.1?}", median(run.iter().map(|frame| frame.time)))
    });
    row("worst frame", &|run| worst_time(run.iter()));
    row("worst warm frame", &|run| worst_time(warm(run)));
    println!("A frame is warm if no pool grew in it.");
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

fn worst_time<'a>(frames: impl Iterator<Item = &'a Sample>) -> String {
    let worst = frames.map(|frame| frame.time).max();
    format!("{:.1?}", worst.unwrap_or_default())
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
