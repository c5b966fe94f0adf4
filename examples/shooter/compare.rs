//! Measures the game with and without pools, and fails unless the pools keep their promise.
//!
//! One run counts allocations. Other runs are timed, with the counter off.

use std::fmt::Display;

use pool_core::Error;

use crate::game::{Game, play_through};
use crate::inline::Inline;
use crate::pooled::Pooled;
use crate::script::Step;
use crate::timing::{ROUNDS, time_all};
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
    let inline = play_through(script, count::<Inline>)?;
    let timings = heap_meter::unmetered(|| time_all(script))?;

    let row = |label: &str, cell: &dyn Fn(&[Sample]) -> String| {
        print_row(label, [&pooled, &unpooled, &inline].map(|run| cell(run)));
    };
    let title = format!("{} frames", pooled.len());
    println!();
    print_row(&title, ["pooled", "unpooled", "inline"]);
    row("score", &|run| run[run.len() - 1].score.to_string());
    row("frames in which a pool grew", &|run| cold(run).to_string());
    row("allocations per frame", &|run| mean_allocations(run.iter()));
    row("allocations per warm frame", &|run| {
        mean_allocations(warm(run))
    });
    let medians = timings.each_ref().map(|timing| timing.median);
    let worst = timings.each_ref().map(|timing| timing.worst);
    print_row("median frame", medians.map(|time| format!("{time:.1?}")));
    print_row("worst frame", worst.map(|time| format!("{time:.1?}")));
    let [_, against_unpooled, against_inline] = medians.map(|it| it.div_duration_f64(medians[0]));
    println!(
        "With pools the median frame is {against_unpooled:.2}× as fast as without, and \
         {against_inline:.2}× as fast as with inline buffers."
    );
    println!(
        "A pool gains for buffers that have no small bound, or that you would rather not size."
    );
    println!("A frame's time is its median over {ROUNDS} runs. It is warm if no pool grew in it.");
    if cfg!(debug_assertions) {
        println!("These times mean little: run with `--release`.");
    }

    for (frame, pooled) in pooled.iter().enumerate() {
        for other in [&unpooled[frame], &inline[frame]] {
            assert_eq!(
                (pooled.score, pooled.population),
                (other.score, other.population),
                "the games differ in score or population at frame {frame}"
            );
        }
        assert_eq!(
            inline[frame].allocations, 0,
            "inline frame {frame} allocated"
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

fn print_row(label: &str, [pooled, unpooled, inline]: [impl Display; 3]) {
    println!("{label:<28}{pooled:>10}{unpooled:>10}{inline:>10}");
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
