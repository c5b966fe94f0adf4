use ggrs::{GgrsError, SessionBuilder};
use pool_core::restorable::Restorable;
use rollback_example::game::{Game, Saved};
use rollback_example::peer::{MAX_ROLLBACK, Netcode, Peer};
use rollback_example::{FRAMES, play_offline, play_online, play_sync_test, update_with_a_desync};

#[global_allocator]
static HEAP: heap_meter::Meter = heap_meter::Meter;

#[test]
fn rolling_back_on_every_frame_changes_nothing() {
    let peer = play_sync_test(Game::update).unwrap();
    assert!(peer.rollbacks > FRAMES as usize - 10);
    assert_eq!(peer.final_checksum, play_offline());
}

#[test]
fn two_peers_end_as_the_offline_match_does() {
    for seed in [1, 2] {
        for peer in play_online(Game::update, seed).unwrap() {
            assert!(peer.rollbacks > 30, "only {} rollbacks", peer.rollbacks);
            assert_eq!(peer.final_checksum, play_offline());
        }
    }
}

#[test]
fn the_sync_test_notices_a_desync() {
    let error = play_sync_test(update_with_a_desync).err().unwrap();
    let is_mismatch = matches!(
        error.downcast_ref(),
        Some(GgrsError::MismatchedChecksum { .. })
    );
    assert!(is_mismatch, "{error}");
}

#[test]
fn the_peers_checksums_show_a_desync() {
    let error = play_online(update_with_a_desync, 1).err().unwrap();
    assert!(error.to_string().contains("out of sync"), "{error}");
}

fn fight(game: &mut Game, frames: usize) {
    (0..frames).for_each(|_| game.update([Some(40), None]));
}

#[test]
fn a_rollback_gives_a_missile_back_the_target_that_died() {
    let (mut game, mut saved) = (Game::default(), Saved::default());
    fight(&mut game, 20);
    let (missile, _) = game.missiles.iter().next().unwrap();
    let target = game.missiles[missile].target;
    let position = game.enemies[target].position;
    game.snapshot_into(&mut saved);

    fight(&mut game, 100);
    assert!(!game.enemies.contains(target) && game.scores[0] > 0);

    game.restore(&saved).unwrap();
    assert_eq!(
        game.enemies[game.missiles[missile].target].position,
        position
    );
}

#[test]
fn a_warm_rollback_allocates_nothing() {
    let (mut game, mut saved) = (Game::default(), Saved::default());
    fight(&mut game, 100);
    let mut roll_back = || {
        game.snapshot_into(&mut saved);
        let checksum = saved.checksum();
        fight(&mut game, 8);
        game.restore(&saved).unwrap();
        checksum
    };
    let first = roll_back();
    let (second, usage) = heap_meter::measure(roll_back);
    assert_eq!((second, usage.allocations), (first, 0));
}

#[test]
fn a_warm_sync_test_allocates_only_inside_ggrs() {
    let builder = SessionBuilder::<Netcode>::new().with_check_distance(MAX_ROLLBACK - 1);
    let mut session = builder.start_synctest_session().unwrap();
    // A trail that is longer than any before would allocate, and that is not the pools' doing.
    let mut peer = Peer::new(|game, inputs| {
        game.update(inputs);
        for missile in game.missiles.values_mut() {
            missile.trail.resize(3, missile.position);
        }
    });
    let mut allocations = |frames| {
        let frame = |_| {
            session.add_local_input(0, Some(40)).unwrap();
            session.add_local_input(1, Some(200)).unwrap();
            let requests = session.advance_frame().unwrap();
            let ((), usage) = heap_meter::measure(|| peer.fulfil(requests).unwrap());
            usage.allocations
        };
        (0..frames).map(frame).sum::<usize>()
    };
    assert!(allocations(FRAMES) > 0);
    assert_eq!(allocations(FRAMES), 0);
}
