//! The glue between the game and ggrs.

use ggrs::{Config, Frame, GgrsEvent, GgrsRequest, PredictRepeatLast};
use pool_core::Error;
use pool_core::restorable::Restorable;

use crate::FRAMES;
use crate::game::{Game, Input, Saved};

/// The most frames that a rollback goes back.
pub const MAX_ROLLBACK: usize = 8;

pub struct Netcode;

impl Config for Netcode {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    /// ggrs drops each state that it replaces, so the peer keeps them, and reuses their buffers.
    type State = ();
    /// The number of the player.
    type Address = usize;
}

/// How a frame is played: [`Game::update`], or a version with a bug.
pub type Rules = fn(&mut Game, [Input; 2]);

/// One player's copy of the game, and its recent past.
pub struct Peer {
    rules: Rules,
    game: Game,
    history: [Saved; MAX_ROLLBACK + 1],
    /// The frames to sit out, so that the other player can catch up.
    ahead_by: u32,
    pub rollbacks: usize,
    /// Of the game after [`FRAMES`] frames, and 0 until then.
    pub final_checksum: u128,
}

impl Peer {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            game: Game::default(),
            history: Default::default(),
            ahead_by: 0,
            rollbacks: 0,
            final_checksum: 0,
        }
    }

    /// Acts on one of a session's `events`, which must be drained in every frame.
    pub fn hear(&mut self, event: GgrsEvent<Netcode>) -> Result<(), String> {
        match event {
            GgrsEvent::DesyncDetected { frame, .. } => {
                return Err(format!("the peers are out of sync at frame {frame}"));
            }
            GgrsEvent::Disconnected { addr } => return Err(format!("player {addr} has left")),
            GgrsEvent::WaitRecommendation { skip_frames } => self.ahead_by = skip_frames,
            // A game would show these, which tell how the connection is doing.
            _ => {}
        }
        Ok(())
    }

    /// Whether to skip this frame.
    pub fn sits_out(&mut self) -> bool {
        let is_ahead = self.ahead_by > 0;
        self.ahead_by -= u32::from(is_ahead);
        is_ahead
    }

    /// Does what a session's `advance_frame` asks.
    pub fn fulfil(&mut self, requests: Vec<GgrsRequest<Netcode>>) -> Result<(), Error> {
        let index = |frame: Frame| frame as usize % (MAX_ROLLBACK + 1);
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let saved = &mut self.history[index(frame)];
                    self.game.snapshot_into(saved);
                    let checksum = saved.checksum();
                    cell.save(frame, None, Some(checksum));
                    if frame == FRAMES {
                        self.final_checksum = checksum;
                    }
                }
                GgrsRequest::LoadGameState { frame, .. } => {
                    self.game.restore(&self.history[index(frame)])?;
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    (self.rules)(&mut self.game, [inputs[0].0, inputs[1].0]);
                }
            }
        }
        Ok(())
    }
}
