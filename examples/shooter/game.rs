//! What the pooled and the unpooled game have in common.

use pool_core::{Error, Stats};

use crate::script::{Frame, Step};

pub trait Game: Sized {
    fn menu() -> Result<Self, Error>;
    fn load_level(&mut self, level: u32) -> Result<(), Error>;
    fn play(&mut self, frame: &Frame);
    fn end_wave(&mut self);
    fn score(&self) -> u32;
    /// How many objects are live.
    fn population(&self) -> usize;
    /// The name and counters of each pool, if there are any.
    fn stats(&self) -> impl Iterator<Item = (&str, Stats)> {
        std::iter::empty()
    }
}

/// Plays `script` from the menu, and collects what `measure` makes of each frame, which it must
/// play by calling its second argument. A wave's end counts as a frame; loading a level does not.
pub fn play_through<G: Game, M>(
    script: &[Step],
    mut measure: impl FnMut(&mut G, &dyn Fn(&mut G)) -> M,
) -> Result<Vec<M>, Error> {
    let mut game = G::menu()?;
    let mut frames = Vec::with_capacity(script.len());
    for step in script {
        match step {
            Step::LoadLevel(level) => game.load_level(*level)?,
            Step::Play(frame) => frames.push(measure(&mut game, &|game| game.play(frame))),
            Step::EndWave => frames.push(measure(&mut game, &G::end_wave)),
        }
    }
    Ok(frames)
}
