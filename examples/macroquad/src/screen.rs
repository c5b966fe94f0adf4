//! Draws the arena and the pool gauges.

use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;
use pool_core::Pool;

use crate::game::{ARENA, Bullet, ENEMY_RADIUS, Game, SHIP_COLOR};

const NIGHT: Color = Color::new(0.02, 0.025, 0.06, 1.0);
const GRID: Color = Color::new(0.05, 0.07, 0.14, 1.0);
const TRACK: Color = Color::new(0.13, 0.15, 0.24, 1.0);
const HELP: &str = "WASD or arrows: move    mouse: aim    click or space: fire    F5: save    F9: load    Esc: quit";

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Projection;
varying mediump vec2 offset;
varying mediump vec4 tint;
void main() {
    offset = texcoord * 2.0 - 1.0;
    tint = color0 / 255.0;
    gl_Position = Projection * vec4(position, 1.0);
}";

const FRAGMENT_SHADER: &str = "#version 100
varying mediump vec2 offset;
varying mediump vec4 tint;
void main() {
    mediump float light = max(1.0 - length(offset), 0.0);
    gl_FragColor = vec4(tint.rgb * light * light * 2.4 + pow(light, 5.0) * 1.5, tint.a);
}";

pub fn window() -> Conf {
    Conf {
        window_title: "Pooled shooter".into(),
        window_width: ARENA.x as i32,
        window_height: ARENA.y as i32,
        ..Conf::default()
    }
}

pub struct Screen {
    /// Turns each rectangle into a blob of light, which adds to the light beneath it.
    glow: Material,
    notice: String,
    /// When the notice goes away, in seconds since the start.
    notice_until: f64,
}

impl Screen {
    pub fn new() -> Self {
        let shaders = ShaderSource::Glsl {
            vertex: VERTEX_SHADER,
            fragment: FRAGMENT_SHADER,
        };
        let alpha = BlendFactor::Value(BlendValue::SourceAlpha);
        let mut params = MaterialParams::default();
        params.pipeline_params.color_blend =
            Some(BlendState::new(Equation::Add, alpha, BlendFactor::One));
        let glow = load_material(shaders, params).expect("the glow shaders compile");
        Self {
            glow,
            notice: String::new(),
            notice_until: 0.0,
        }
    }

    /// Shows a line of text for a few seconds.
    pub fn notify(&mut self, notice: String) {
        self.notice = notice;
        self.notice_until = get_time() + 5.0;
    }

    pub fn draw(&self, game: &Game) {
        clear_background(BLACK);
        set_camera(&camera());
        draw_floor();
        gl_use_material(&self.glow);
        draw_lights(game);
        gl_use_default_material();
        draw_craft(game);
        draw_status(game);
        if get_time() < self.notice_until {
            draw_label(&self.notice, 16.0, vec2(ARENA.x / 2.0, ARENA.y - 44.0));
        }
    }
}

/// Fits the arena into a window of any shape.
pub fn camera() -> Camera2D {
    let window = vec2(screen_width(), screen_height());
    Camera2D {
        target: ARENA / 2.0,
        zoom: 2.0 * (window / ARENA).min_element() / window,
        ..Camera2D::default()
    }
}

fn draw_floor() {
    draw_rectangle(0.0, 0.0, ARENA.x, ARENA.y, NIGHT);
    for x in (0..ARENA.x as u32).step_by(70) {
        draw_rectangle(x as f32, 0.0, 1.0, ARENA.y, GRID);
    }
    for y in (0..ARENA.y as u32).step_by(70) {
        draw_rectangle(0.0, y as f32, ARENA.x, 1.0, GRID);
    }
}

fn draw_lights(game: &Game) {
    for spark in game.sparks.values() {
        let length = 5.0 + spark.body.velocity.length() / 12.0;
        draw_streak(&spark.body, vec2(length, 5.0), spark.lifetime.min(0.9));
    }
    for shot in game.shots.values() {
        draw_streak(shot, vec2(22.0, 5.0), 0.6);
    }
    for flak in game.flak.values() {
        draw_streak(flak, vec2(17.0, 17.0), 1.0);
    }
    for enemy in game.enemies.values() {
        let Vec2 { x, y } = enemy.position - 70.0;
        draw_rectangle(x, y, 140.0, 140.0, enemy.color.with_alpha(0.5));
    }
}

fn draw_streak(bullet: &Bullet, size: Vec2, brightness: f32) {
    let params = DrawRectangleParams {
        offset: vec2(0.5, 0.5),
        rotation: bullet.velocity.to_angle(),
        color: bullet.color.with_alpha(brightness),
    };
    draw_rectangle_ex(bullet.position.x, bullet.position.y, size.x, size.y, params);
}

fn draw_craft(game: &Game) {
    for enemy in game.enemies.values() {
        let (Vec2 { x, y }, turn) = (enemy.position, enemy.angle.to_degrees());
        draw_poly(x, y, 6, ENEMY_RADIUS, turn, NIGHT);
        draw_poly_lines(x, y, 6, ENEMY_RADIUS, turn, 3.0, enemy.color);
        draw_poly(x, y, 3, 4.0 + 11.0 * enemy.health, -turn, WHITE);
    }
    if !game.is_over() {
        let ship = &game.ship;
        let at = |x, y| ship.position + ship.aim.rotate(vec2(x, y));
        draw_triangle(at(18.0, 0.0), at(-12.0, 12.0), at(-5.0, 0.0), WHITE);
        draw_triangle(at(18.0, 0.0), at(-12.0, -12.0), at(-5.0, 0.0), SKYBLUE);
        let Vec2 { x, y } = ship.position;
        draw_arc(x, y, 48, 24.0, -90.0, 2.0, 360.0 * ship.shield, SHIP_COLOR);
    }
}

fn draw_status(game: &Game) {
    draw_rectangle(12.0, 12.0, 316.0, 166.0, BLACK.with_alpha(0.8));
    draw_gauge(0, &game.shots, SHIP_COLOR);
    draw_gauge(1, &game.flak, PINK);
    draw_gauge(2, &game.sparks, GOLD);
    draw_gauge(3, &game.enemies, VIOLET);

    let score = format!("score {}  best {}", game.ship.score, game.ship.best_score);
    draw_label(&score, 32.0, vec2(ARENA.x - 150.0, 40.0));
    draw_label(HELP, 16.0, vec2(ARENA.x / 2.0, ARENA.y - 16.0));
    if game.is_over() {
        draw_label("Game over. Press Enter to play again.", 32.0, ARENA / 2.0);
    }
}

/// A bar as long as `max`: bright up to `in_use`, dim up to `capacity`, with a mark at `peak`.
fn draw_gauge<T>(row: u8, pool: &Pool<T>, color: Color) {
    let (name, stats) = (pool.name(), pool.stats());
    let (x, y) = (24.0, 34.0 + 38.0 * f32::from(row));
    let width = |count| 292.0 * count as f32 / stats.max as f32;
    let bar = |count, color| draw_rectangle(x, y + 7.0, width(count), 10.0, color);
    bar(stats.max, TRACK);
    bar(stats.capacity, color.with_alpha(0.3));
    bar(stats.in_use, color);
    draw_rectangle(x + width(stats.peak) - 2.0, y + 5.0, 2.0, 14.0, WHITE);

    let (live, parked, max) = (stats.in_use, stats.free, stats.max);
    let label = format!("{name:<8}{live:>5} live{parked:>5} parked{max:>7} max");
    draw_text(label, x, y, 16.0, WHITE);
}

fn draw_label(text: &str, size: f32, center: Vec2) {
    let bounds = measure_text(text, None, size as u16, 1.0);
    let Vec2 { x, y } = (center - vec2(bounds.width / 2.0, 0.0)).round();
    let shade = BLACK.with_alpha(0.8);
    draw_rectangle(
        x - 8.0,
        y - size * 0.85,
        bounds.width + 16.0,
        size * 1.25,
        shade,
    );
    draw_text(text, x, y, size, WHITE);
}
