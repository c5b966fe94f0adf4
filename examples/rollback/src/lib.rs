//! Rollback netcode with ggrs. [`game`] saves and restores its pools, [`peer`] does so when ggrs
//! asks, and this file plays one scripted match in three ways, which must all end alike.

pub mod game;
pub mod peer;
mod socket;

use std::error::Error;
use std::thread;
use std::time::Duration;

use fastrand::Rng;
use ggrs::{DesyncDetection, Frame, P2PSession, PlayerType, SessionBuilder, SessionState};
use pool_core::restorable::Restorable;

use game::{Game, Input};
use peer::{MAX_ROLLBACK, Netcode, Peer, Rules};
use socket::LossySocket;

/// The length of a match.
pub const FRAMES: Frame = 300;

/// What a player does. It changes often, so that ggrs often guesses wrong.
fn script(player: usize, frame: Frame) -> Input {
    let mut rng = Rng::with_seed(frame as u64 * 2 + player as u64);
    rng.bool().then(|| rng.u8(..))
}

/// Plays with no rollbacks at all, and returns the final checksum.
pub fn play_offline() -> u128 {
    let mut game = Game::default();
    (0..FRAMES).for_each(|frame| game.update([0, 1].map(|player| script(player, frame))));
    game.snapshot().checksum()
}

/// Rolls back on every frame, and fails if a frame comes out differently the next time.
pub fn play_sync_test(rules: Rules) -> Result<Peer, Box<dyn Error>> {
    let mut session = SessionBuilder::<Netcode>::new()
        .with_max_prediction_window(MAX_ROLLBACK)
        .with_check_distance(MAX_ROLLBACK - 1)
        .start_synctest_session()?;
    let mut peer = Peer::new(rules);
    for frame in 0..=FRAMES {
        for player in [0, 1] {
            session.add_local_input(player, script(player, frame))?;
        }
        peer.fulfil(session.advance_frame()?)?;
    }
    Ok(peer)
}

/// Plays on two peers, over a connection whose delays and losses are drawn from `seed`. Fails
/// once ggrs reports that their checksums differ.
pub fn play_online(rules: Rules, seed: u64) -> Result<[Peer; 2], Box<dyn Error>> {
    let [first, second] = LossySocket::pair(seed);
    let mut sessions = [connect(0, first)?, connect(1, second)?];
    let mut peers = [Peer::new(rules), Peer::new(rules)];
    // Turns are counted, not timed, so that a busy machine does not give up early.
    for _ in 0..20_000 {
        for (player, (session, peer)) in sessions.iter_mut().zip(&mut peers).enumerate() {
            if session.current_state() == SessionState::Running && !peer.sits_out() {
                session.add_local_input(player, script(player, session.current_frame()))?;
                peer.fulfil(session.advance_frame()?)?;
            } else {
                session.poll_remote_clients();
            }
            session.events().try_for_each(|event| peer.hear(event))?;
        }
        // Until then the last frame rests on a guess at the other player's input.
        let is_confirmed = |session: &P2PSession<_>| session.confirmed_frame() >= FRAMES;
        if sessions.iter().all(is_confirmed) {
            return Ok(peers);
        }
        // ggrs resends lost packets by the clock.
        thread::sleep(Duration::from_millis(1));
    }
    Err("the peers stopped hearing from each other".into())
}

fn connect(player: usize, socket: LossySocket) -> Result<P2PSession<Netcode>, ggrs::GgrsError> {
    let other = 1 - player;
    SessionBuilder::new()
        .with_max_prediction_window(MAX_ROLLBACK)
        .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
        // Or a stall of two seconds would end the match.
        .with_disconnect_timeout(Duration::from_secs(3600))
        .add_player(PlayerType::Local, player)?
        .add_player(PlayerType::Remote(other), other)?
        .start_p2p_session(socket)
}

/// [`Game::update`] with the classic mistake: it reads something that no snapshot holds. A pool's
/// counters stay with the pool, so they also count the frames that were rolled back.
pub fn update_with_a_desync(game: &mut Game, inputs: [Input; 2]) {
    game.update(inputs);
    let wind = game.missiles.stats().recycled % 3;
    for enemy in game.enemies.values_mut() {
        enemy.position[0] += wind as i32;
    }
}
