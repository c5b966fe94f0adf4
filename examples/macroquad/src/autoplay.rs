//! A short game that plays itself, the same way each time, and is then judged.

use std::error::Error;
use std::{fs, process};

use macroquad::prelude::*;
use pool_core::restorable::Restorable;

use crate::game::{ARENA, Controls, Game};
use crate::save::{self, LoadError};
use crate::screen::{Screen, window};

const FRAMES: usize = 450;
const DT: f32 = 1.0 / 30.0;

#[macroquad::main(window)]
pub async fn main() {
    // Closing the window must not skip the verdict.
    prevent_quit();
    if let Err(fault) = run().await {
        eprintln!("error: autoplay failed: {fault}");
        process::exit(1);
    }
}

/// Fails unless the game was saved, loaded, played and drawn.
async fn run() -> Result<(), Box<dyn Error>> {
    let mut screen = Screen::new();
    let mut game = Game::default();
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("autoplay.save");

    play(&mut game, &screen, 90).await?;
    save::write(&game, &path)?;
    let saved = save::to_bytes(&game.snapshot());
    screen.notify("Saved.".into());

    play(&mut game, &screen, 30).await?;
    // A load keeps a better best score, which would spoil the comparison.
    game.ship.best_score = 0;
    save::load(&mut game, &path)?;
    if save::to_bytes(&game.snapshot()) != saved {
        return Err("the loaded game is not the saved one".into());
    }
    screen.notify("Loaded.".into());

    play(&mut game, &screen, 30).await?;
    fs::write(&path, &saved[..saved.len() / 2])?;
    let before = save::to_bytes(&game.snapshot());
    let Err(error @ LoadError::Damaged) = save::load(&mut game, &path) else {
        return Err("half a save was not reported as damaged".into());
    };
    if save::to_bytes(&game.snapshot()) != before {
        return Err("a damaged save changed the game".into());
    }
    screen.notify(format!("Could not load half a save: {error}."));

    // The load undid 30 frames, so the game is 120 frames old.
    play(&mut game, &screen, FRAMES - 120).await?;
    screen.draw(&game);
    println!("score    {}", game.ship.score);
    println!("shots    {}", game.shots.stats());
    println!("flak     {}", game.flak.stats());
    println!("sparks   {}", game.sparks.stats());
    println!("enemies  {}", game.enemies.stats());
    Ok(check_played(&game).and(check_drawn(&game))?)
}

async fn play(game: &mut Game, screen: &Screen, frames: usize) -> Result<(), &'static str> {
    for _ in 0..frames {
        if is_quit_requested() || is_key_pressed(KeyCode::Escape) {
            return Err("stopped before the end");
        }
        game.update(pilot(game), DT);
        screen.draw(game);
        next_frame().await;
    }
    Ok(())
}

/// Shoots at the nearest enemy, shies away from flak, and drifts back to the middle.
fn pilot(game: &Game) -> Controls {
    let here = game.ship.position;
    let enemies = game.enemies.values().map(|enemy| enemy.position);
    let nearest = enemies.min_by_key(|enemy| enemy.distance(here) as u32);
    let threats = game.flak.values().map(|flak| here - flak.position);
    let escape: Vec2 = threats
        .map(|away| away / (away.length().powi(4) + 1.0))
        .sum();
    Controls {
        steer: escape * 1e7 + (ARENA / 2.0 - here),
        target: nearest.unwrap_or(ARENA),
        firing: true,
    }
}

fn check_played(game: &Game) -> Result<(), &'static str> {
    if game.is_over() {
        Err("the ship was lost")
    } else if game.ship.score as usize <= game.enemies.max() {
        Err("too few enemies were shot down to prove that their objects are reused")
    } else if game.shots.stats().peak < 1000 || game.flak.stats().peak < 300 {
        Err("too few bullets were in flight")
    } else if game.sparks.stats().peak < 2000 {
        Err("too few sparks flew")
    } else {
        Ok(())
    }
}

/// Reads the frame back: there must be light where the pool says that the flak is.
fn check_drawn(game: &Game) -> Result<(), &'static str> {
    let frame = get_screen_data();
    let size = vec2(frame.width.into(), frame.height.into());
    let camera = crate::screen::camera();
    let lit = game.flak.values().filter(|flak| {
        let clip = camera.matrix().transform_point3(flak.position.extend(0.0));
        let pixel = ((clip.truncate() + 1.0) / 2.0 * size).min(size - 1.0);
        frame.get_pixel(pixel.x as u32, pixel.y as u32).r > 0.8
    });
    // Some flak is behind the gauges.
    if lit.count() > game.flak.in_use() / 2 {
        Ok(())
    } else {
        Err("the window does not show the bullets")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(pilot: impl Fn(&Game) -> Controls) -> Result<(), &'static str> {
        let mut game = Game::default();
        (0..FRAMES).for_each(|_| game.update(pilot(&game), DT));
        check_played(&game)
    }

    #[test]
    fn a_game_without_shooting_does_not_count() {
        let pacifist = |game: &Game| Controls {
            firing: false,
            ..pilot(game)
        };
        assert!(verdict(pacifist).is_err());
    }
}
