//! Step 3: what happens when. It stands in for the player and the clock, and both games follow it.

use std::f32::consts::TAU;

use glam::Vec2;
use pool_core::SpawnRate;

const FRAMES_PER_WAVE: usize = 240;
/// The level, wave and frame that take a whole second.
const HITCH: (u32, u32, usize) = (1, 2, 120);
const PELLETS_PER_VOLLEY: usize = 50;
const GRUNTS_PER_CLUMP: usize = 24;

pub enum Step {
    LoadLevel(u32),
    Play(Frame),
    EndWave,
}

/// One frame's input. A turret in the middle fires rings of flak at clumps that come from the rim.
pub struct Frame {
    pub dt: f32,
    /// The velocity of each new bullet.
    pub shots: Vec<Vec2>,
    /// Where grunts and brutes enter.
    pub enemies: [Vec<Vec2>; 2],
    pub pickup: Option<Vec2>,
    pub drone: Vec2,
}

/// Two levels of two waves each.
pub fn script() -> Vec<Step> {
    let mut random = fastrand::Rng::with_seed(7);
    // A plain timer would pay a hitch back in one burst. These have a limit for each frame.
    let mut volleys = SpawnRate::new(150.0, 3);
    let mut clumps = SpawnRate::new(15.0, 1);
    let mut brutes = SpawnRate::new(20.0, 1);
    let mut pickups = SpawnRate::new(3.0, 1);

    let mut steps = Vec::new();
    for level in 1..=2 {
        steps.push(Step::LoadLevel(level));
        for wave in 1..=2 {
            for frame in 0..FRAMES_PER_WAVE {
                let hitch = (level, wave, frame) == HITCH;
                let dt = if hitch { 1.0 } else { 1.0 / 60.0 };
                let (aim, gate) = (random.f32() * TAU, Vec2::from_angle(random.f32() * TAU));
                let shots = ring(volleys.tick(dt) * PELLETS_PER_VOLLEY, aim, 120.0);
                // Enemies that are late are not worth catching up on.
                let grunts = ring(clumps.tick(dt.min(0.1)) * GRUNTS_PER_CLUMP, aim, 2.0);
                steps.push(Step::Play(Frame {
                    dt,
                    shots: shots.collect(),
                    enemies: [
                        grunts.map(|place| gate * 18.0 + place).collect(),
                        ring(brutes.tick(dt.min(0.1)), aim, 18.0).collect(),
                    ],
                    pickup: (pickups.tick(dt) > 0).then_some(gate * 10.0),
                    drone: Vec2::from_angle(0.03 * frame as f32) * 10.0,
                }));
            }
            steps.push(Step::EndWave);
        }
    }
    steps
}

/// `count` points, evenly spaced around a circle from the angle `start`.
fn ring(count: usize, start: f32, radius: f32) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |nth| Vec2::from_angle(start + TAU * nth as f32 / count as f32) * radius)
}
