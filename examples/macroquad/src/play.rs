//! The game as a person plays it.

use std::path::Path;

use macroquad::prelude::*;

use crate::game::{Controls, Game};
use crate::save;
use crate::screen::{self, Screen, window};

/// In the working directory.
const SAVE_FILE: &str = "shooter.save";

#[macroquad::main(window)]
pub async fn main() {
    rand::srand(miniquad::date::now() as u64);
    let mut screen = Screen::new();
    let mut game = Game::default();
    let path = Path::new(SAVE_FILE);
    while !is_key_pressed(KeyCode::Escape) {
        if game.is_over() && is_key_pressed(KeyCode::Enter) {
            game.restart();
        }
        if is_key_pressed(KeyCode::F5) {
            screen.notify(match save::write(&game, path) {
                Ok(()) => format!("Saved to {SAVE_FILE}."),
                Err(error) => format!("Could not save to {SAVE_FILE}: {error}."),
            });
        }
        if is_key_pressed(KeyCode::F9) {
            screen.notify(match save::load(&mut game, path) {
                Ok(()) => format!("Loaded {SAVE_FILE}."),
                Err(error) => format!("Could not load {SAVE_FILE}: {error}."),
            });
        }
        // A hitch slows the game down; a long step would let bullets jump over their targets.
        game.update(read_controls(), get_frame_time().min(1.0 / 20.0));
        screen.draw(&game);
        next_frame().await;
    }
}

fn read_controls() -> Controls {
    use KeyCode::{A, D, Down, Left, Right, S, Space, Up, W};
    let held = |letter, arrow| f32::from(is_key_down(letter) || is_key_down(arrow));
    Controls {
        steer: vec2(held(D, Right) - held(A, Left), held(S, Down) - held(W, Up)),
        target: screen::camera().screen_to_world(mouse_position().into()),
        firing: is_mouse_button_down(MouseButton::Left) || is_key_down(Space),
    }
}
