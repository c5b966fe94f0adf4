//! An arena shooter with thousands of pooled bullets and sparks, and a live gauge for each pool.
//!
//! With `--autoplay` it plays itself for a while, and fails unless that was a real game.

mod autoplay;
mod game;
mod screen;

use std::{env, process};

use macroquad::prelude::*;

use game::{ARENA, Controls, Game};
use screen::Screen;

fn main() {
    let window = Conf {
        window_title: "Pooled shooter".into(),
        window_width: ARENA.x as i32,
        window_height: ARENA.y as i32,
        ..Conf::default()
    };
    match env::args().skip(1).collect::<Vec<_>>().as_slice() {
        [] => macroquad::Window::from_config(window, play()),
        [flag] if flag == "--autoplay" => macroquad::Window::from_config(window, autoplay::run()),
        unknown => {
            eprintln!("error: unexpected arguments {unknown:?}: give none, or `--autoplay`");
            process::exit(2);
        }
    }
}

async fn play() {
    rand::srand(miniquad::date::now() as u64);
    let screen = Screen::new();
    let mut game = Game::default();
    while !is_key_pressed(KeyCode::Escape) {
        if game.is_over() && is_key_pressed(KeyCode::Enter) {
            game.restart();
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
