//! A small headless shooter, and the tutorial: `cargo run --release --example shooter`
//!
//! Read `objects.rs`, `pooled.rs` and `script.rs`, then `tour` below. `grid.rs` finds collisions,
//! and the other files only measure the same game with and without pools.

mod compare;
mod game;
mod grid;
mod inline;
mod objects;
mod pooled;
mod script;
mod timing;
mod unpooled;

use std::collections::BTreeMap;

use pool_core::{Error, Sizer};

use crate::game::Game;
use crate::pooled::Pooled;
use crate::script::{Step, script};

fn main() -> Result<(), Error> {
    let script = script();
    tour(&script)?;
    compare::compare(&script)
}

/// Step 4: plays the game, then reads the counters and asks what sizes the pools should have had.
fn tour(script: &[Step]) -> Result<(), Error> {
    let mut game = Pooled::menu()?;
    let prewarmed: usize = game.stats().map(|(_, stats)| stats.free).sum();
    println!("menu: {prewarmed} objects prewarmed");

    let mut sizers: BTreeMap<String, Sizer> = BTreeMap::new();
    for step in script {
        match step {
            Step::LoadLevel(level) => {
                game.load_level(*level)?;
                println!("level {level}: {} pickups carried over", game.pickups());
            }
            Step::Play(frame) => {
                game.play(frame);
                if frame.dt > 0.1 {
                    let (dt, shots) = (frame.dt, frame.shots.len());
                    println!("  a {dt} s hitch: {shots} shots now, and the rest over later frames");
                }
                for (name, stats) in game.stats() {
                    sizers.entry(name.into()).or_default().sample(&stats);
                }
            }
            Step::EndWave => {
                let before = game.population();
                game.end_wave();
                let (released, score) = (before - game.population(), game.score());
                println!("  wave over: {released} objects released, score {score}");
            }
        }
    }

    println!("\npool      in use  free  capacity   max  peak  refused  recycled  growths");
    for (name, s) in game.stats() {
        println!(
            "{name:<8}{:>8}{:>6}{:>10}{:>6}{:>6}{:>9}{:>10}{:>9}",
            s.in_use, s.free, s.capacity, s.max, s.peak, s.refused, s.recycled, s.growths
        );
    }

    println!("\nSizer's advice, ready to paste into `pool!`");
    for (name, _) in game.stats() {
        let advice = sizers[name].advice().expect("every pool was sampled");
        println!(
            "{name:<10}{}",
            advice.to_string().replace('\n', "\n          ")
        );
    }
    Ok(())
}

#[test]
fn the_games_agree_and_warm_frames_allocate_nothing() -> Result<(), Error> {
    main()
}

#[test]
fn the_game_exercises_every_policy() -> Result<(), Error> {
    let mut game = Pooled::menu()?;
    for step in script() {
        match step {
            Step::LoadLevel(level) => {
                game.load_level(level)?;
                assert_eq!(game.pickups() > 0, level > 1);
            }
            Step::Play(frame) => game.play(&frame),
            Step::EndWave => game.end_wave(),
        }
    }
    let stats: BTreeMap<_, _> = game.stats().collect();
    for name in ["numbers", "grunts", "brutes"] {
        assert!(stats[name].growths > 0, "{name}");
    }
    assert!(stats["scorches"].recycled > 0 && stats["pickups"].refused > 0);
    Ok(())
}
