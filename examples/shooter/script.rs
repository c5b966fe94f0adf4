//! Step 3: what happens when. It stands in for the player and the clock, and both games follow it.

use std::f32::consts::TAU;

use glam::Vec2;
use pool_core::SpawnRate;

const FRAMES_PER_WAVE: usize = 600;
/// The level, wave and frame that take a whole second.
const HITCH: (u32, u32, usize) = (1, 2, 300);

pub enum Step {
    LoadLevel(u32),
    Play(Frame),
    EndWave,
}

/// One frame's input. A turret in the middle sweeps round, and enemies walk in from the rim.
pub struct Frame {
    pub dt: f32,
    pub shots: usize,
    /// How many grunts and brutes enter.
    pub enemies: [usize; 2],
    pub pickup: Option<Vec2>,
    aim: f32,
    gate: f32,
}

impl Frame {
    /// The velocity of this frame's `nth` shot.
    pub fn shot(&self, nth: usize) -> Vec2 {
        Vec2::from_angle(self.aim + 0.03 * nth as f32) * 30.0
    }

    /// Where this frame's `nth` enemy enters.
    pub fn gate(&self, nth: usize) -> Vec2 {
        Vec2::from_angle(self.gate + 0.1 * nth as f32) * 30.0
    }
}

/// Two levels of two waves each.
pub fn script(seed: u64) -> Vec<Step> {
    let mut random = fastrand::Rng::with_seed(seed);
    // A plain timer would pay a hitch back in one burst. These have a limit for each frame.
    let mut gun = SpawnRate::new(120.0, 3);
    let mut enemies = [SpawnRate::new(12.0, 1), SpawnRate::new(2.0, 1)];
    let mut pickups = SpawnRate::new(3.0, 1);

    let (mut steps, mut aim) = (Vec::new(), 0.0);
    for level in 1..=2 {
        steps.push(Step::LoadLevel(level));
        for wave in 1..=2 {
            for frame in 0..FRAMES_PER_WAVE {
                let hitch = (level, wave, frame) == HITCH;
                let dt = if hitch { 1.0 } else { 1.0 / 60.0 };
                aim += 3.0 * dt;
                let gate = random.f32() * TAU;
                steps.push(Step::Play(Frame {
                    dt,
                    shots: gun.tick(dt),
                    enemies: enemies.each_mut().map(|rate| rate.tick(dt)),
                    pickup: (pickups.tick(dt) > 0).then(|| Vec2::from_angle(gate) * 20.0),
                    aim,
                    gate,
                }));
            }
            steps.push(Step::EndWave);
        }
    }
    steps
}
