//! The classic pooling bug, and the derive that rules it out: `cargo run --example stale_state`

use pool_core::{Error, Policy, Pool, Poolable};

/// `burning` was added a month after `reset` was written, and the compiler had nothing to say.
#[derive(Debug, Default)]
struct HandWritten {
    health: u32,
    burning: bool,
}

impl Poolable for HandWritten {
    fn reset(&mut self) {
        self.health = 100;
    }
}

/// Delete the rule on `burning`, and this does not compile.
#[derive(Debug, Default, Poolable)]
struct Derived {
    #[reset = 100]
    health: u32,
    #[reset]
    burning: bool,
}

/// Lets one enemy `die`, and returns a pool in which the next one has just spawned.
fn respawn_after<T>(die: impl FnOnce(&mut T)) -> Result<Pool<T>, Error>
where
    T: Poolable + Default + std::fmt::Debug,
{
    let mut enemies = Pool::new("enemies", Policy::new().max(1))?;
    let first = enemies.spawn()?;
    println!("  the first enemy spawns:  {:?}", enemies[first]);
    die(&mut enemies[first]);
    println!("  it dies in a fire:       {:?}", enemies[first]);
    enemies.release(first);
    let second = enemies.spawn()?;
    println!("  the second enemy spawns: {:?}", enemies[second]);
    Ok(enemies)
}

fn main() -> Result<(), Error> {
    println!("A hand-written reset that misses a field");
    let enemies = respawn_after(|e: &mut HandWritten| (e.health, e.burning) = (0, true))?;
    assert!(enemies.values().any(|enemy| enemy.burning));
    println!("  It is born on fire.");

    println!("\n#[derive(Poolable)]");
    let enemies = respawn_after(|e: &mut Derived| (e.health, e.burning) = (0, true))?;
    assert!(!enemies.values().any(|enemy| enemy.burning));
    println!("  It starts as the first one did. A field with no rule would not have compiled.");
    Ok(())
}

#[test]
fn only_the_hand_written_reset_leaks() -> Result<(), Error> {
    main()
}
