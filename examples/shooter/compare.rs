//! Measures the game with and without pools, and fails unless the pools keep their promise.
//!
//! One run counts allocations. Other runs are timed, with the counter off.

use pool_core::Error;

use crate::game::{Game, play_through};
use crate::pooled::Pooled;
use crate::script::Step;
use crate::timing::{ROUNDS, time_both};
use crate::unpooled::Unpooled;

#[global_allocator]
static HEAP: heap_meter::Meter = heap_meter::Meter;

/// One frame, as counted.
struct Sample {
    allocations: usize,
    /// No pool grew in it.
    warm: bool,
    score: u32,
    population: usize,
}

pub fn compare(script: &[Step]) -> Result<(), Error> {
    let pooled = play_through(script, count::<Pooled>)?;
    let unpooled = play_through(script, count::<Unpooled>)?;
    let [with, without] = heap_meter::unmetered(|| time_both(script))?;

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
    let [typical, worst] = [
        ("median frame", with.median, without.median),
        ("worst frame", with.worst, without.worst),
    ]
    .map(|(label, with, without)| {
        println!("{label:<28}{with:>10.1?}{without:>10.1?}");
        without.div_duration_f64(with)
    });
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

fn count<G: Game>(game: &mut G, play: &dyn Fn(&mut G)) -> Sample {
    let growths = |game: &G| game.stats().map(|(_, stats)| stats.growths).sum::<u64>();
    let growths_before = growths(game);
    let ((), usage) = heap_meter::measure(|| play(game));
    Sample {
        allocations: usage.allocations,
        warm: growths(game) == growths_before,
        score: game.score(),
        population: game.population(),
    }
}

fn warm(run: &[Sample]) -> impl Iterator<Item = &Sample> + Clone {
    run.iter().filter(|frame| frame.warm)
}

fn cold(run: &[Sample]) -> usize {
    run.len() - warm(run).count()
}

fn mean_allocations<'a>(frames: impl Iterator<Item = &'a Sample> + Clone) -> String {
    let total: usize = frames.clone().map(|frame| frame.allocations).sum();
    format!("{:.2}", total as f64 / frames.count() as f64)
}
