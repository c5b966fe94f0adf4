//! Plays the match in each way, then again with a bug that the same checks must catch.

use std::error::Error;

use rollback_example::game::Game;
use rollback_example::{play_offline, play_online, play_sync_test, update_with_a_desync};

fn main() -> Result<(), Box<dyn Error>> {
    let expected = play_offline();
    println!("offline    {expected:032x}");

    let synced = play_sync_test(Game::update)?;
    let [first, second] = play_online(Game::update, 1)?;
    for (name, peer) in [("sync test", synced), ("peer 0", first), ("peer 1", second)] {
        let (checksum, rollbacks) = (peer.final_checksum, peer.rollbacks);
        println!("{name:<10} {checksum:032x} after {rollbacks} rollbacks");
        assert_eq!(checksum, expected, "{name} is out of sync");
        assert!(rollbacks > 0, "{name} never rolled back");
    }

    println!("\nWith a rule that reads what no snapshot holds:");
    let error = play_sync_test(update_with_a_desync).err();
    println!("sync test  {}", error.expect("the sync test finds the bug"));
    let error = play_online(update_with_a_desync, 1).err();
    println!("online     {}", error.expect("the checksums show the bug"));
    Ok(())
}
