//! An arena shooter with thousands of pooled bullets and sparks, and a live gauge for each pool.
//!
//! With `--autoplay` it plays itself for a while, and fails unless that was a real game.

mod autoplay;
mod game;
mod play;
mod save;
mod screen;

use std::{env, process};

fn main() {
    match env::args().skip(1).collect::<Vec<_>>().as_slice() {
        [] => play::main(),
        [flag] if flag == "--autoplay" => autoplay::main(),
        unknown => {
            eprintln!("error: unexpected arguments {unknown:?}: give none, or `--autoplay`");
            process::exit(2);
        }
    }
}
