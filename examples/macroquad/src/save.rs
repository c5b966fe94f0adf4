//! Quick-save and quick-load. Nothing here needs a window.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use crc::{CRC_32_ISCSI, Crc};
use pool_core::restorable::Restorable;

use crate::game::{Game, GameSnapshot};

/// A snapshot checks its own slots, but only a checksum notices a changed position or score.
static CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);

pub fn to_bytes(saved: &GameSnapshot) -> Vec<u8> {
    postcard::to_stdvec_crc32(saved, CHECKSUM.digest()).expect("every field serialises")
}

/// Writes a new file and then renames it to `path`, so that a crash leaves the last save whole.
pub fn write(game: &Game, path: &Path) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(&to_bytes(&game.snapshot()))?;
    file.commit()
}

/// Replaces all of `game` except a better best score, or on an error none of it.
pub fn load(game: &mut Game, path: &Path) -> Result<(), LoadError> {
    let bytes = fs::read(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => LoadError::Missing,
        _ => LoadError::Unreadable(error),
    })?;
    let mut saved: GameSnapshot =
        postcard::from_bytes_crc32(&bytes, CHECKSUM.digest()).map_err(|_| LoadError::Damaged)?;
    saved.ship.best_score = saved.ship.best_score.max(game.ship.best_score);
    Ok(game.restore_with_hooks(&saved)?)
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("there is no save yet; press F5 to make one")]
    Missing,
    #[error("it is damaged, or from another version of the game; press F5 to replace it")]
    Damaged,
    #[error(transparent)]
    Unreadable(io::Error),
    #[error(transparent)]
    DoesNotFit(#[from] pool_core::Error),
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use macroquad::prelude::*;
    use pool_core::{Policy, Pool};
    use tempfile::TempDir;

    use super::*;
    use crate::game::{Controls, Enemy, EnemyArgs};

    /// The file does not exist yet, and goes away with the folder.
    fn save_file() -> (TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("test.save");
        (folder, path)
    }

    /// A game that has gone on until every pool has live objects.
    fn battle() -> Game {
        let mut game = Game::default();
        while game.enemies.is_empty() || game.flak.is_empty() || game.sparks.is_empty() {
            let target = game.enemies.values().next().map(|enemy| enemy.position);
            let controls = Controls {
                steer: Vec2::X,
                target: target.unwrap_or_default(),
                firing: true,
            };
            game.update(controls, 1.0 / 30.0);
            assert!(!game.is_over());
        }
        game
    }

    fn refusal(game: &mut Game, path: &Path) -> LoadError {
        let before = to_bytes(&game.snapshot());
        let error = load(game, path).unwrap_err();
        assert!(to_bytes(&game.snapshot()) == before, "the game changed");
        error
    }

    #[test]
    fn a_new_game_takes_on_the_saved_one() {
        let (_folder, path) = save_file();
        let (saved, mut game) = (battle(), Game::default());
        write(&saved, &path).unwrap();
        game.ship.best_score = 1000;
        load(&mut game, &path).unwrap();

        let (handle, enemy) = saved.enemies.iter().next().unwrap();
        assert_eq!(game.enemies[handle].position, enemy.position);
        assert_eq!(game.ship.best_score, 1000);
        game.ship.best_score = saved.ship.best_score;
        assert!(to_bytes(&game.snapshot()) == to_bytes(&saved.snapshot()));

        // The timers are not in the file, and must still run.
        game.shots.release_all();
        let controls = Controls {
            firing: true,
            ..Controls::default()
        };
        game.update(controls, 1.0 / 30.0);
        assert!(!game.shots.is_empty());
    }

    /// The file was written by `bf236bc`, whose pools had ids. Never write it again.
    #[test]
    fn an_old_save_loads_whole() {
        let path = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/v1.save"));
        let mut game = battle();
        load(&mut game, path).unwrap();
        assert_eq!((game.ship.score, game.sparks.len()), (3, 2));

        let contents = |saved: GameSnapshot| {
            let bullets = [&saved.shots, &saved.flak].map(|it| Vec::from_iter(it.iter()));
            let (sparks, enemies) = (
                Vec::from_iter(saved.sparks.iter()),
                Vec::from_iter(saved.enemies.iter()),
            );
            postcard::to_stdvec(&(&saved.ship, bullets, sparks, enemies)).unwrap()
        };
        let in_file = contents(postcard::from_bytes(&fs::read(path).unwrap()).unwrap());
        assert!(contents(game.snapshot()) == in_file);

        let (_folder, path) = save_file();
        write(&game, &path).unwrap();
        let mut next_run = Game::default();
        load(&mut next_run, &path).unwrap();
        assert!(contents(next_run.snapshot()) == in_file);
    }

    #[test]
    fn a_missing_or_unreadable_save_changes_nothing() {
        let (folder, path) = save_file();
        let mut game = battle();
        assert!(matches!(refusal(&mut game, &path), LoadError::Missing));
        let error = refusal(&mut game, folder.path());
        assert!(matches!(error, LoadError::Unreadable(_)));
    }

    #[test]
    fn a_save_that_is_cut_short_or_has_a_flipped_bit_changes_nothing() {
        let (_folder, path) = save_file();
        let (good, mut game) = (to_bytes(&battle().snapshot()), battle());
        for at in (0..good.len()).step_by(good.len() / 100) {
            let mut flipped = good.clone();
            flipped[at] ^= 1 << (at % 8);
            for damaged in [&good[..at], &flipped] {
                fs::write(&path, damaged).unwrap();
                assert!(matches!(refusal(&mut game, &path), LoadError::Damaged));
            }
        }
    }

    #[test]
    fn a_save_that_only_the_last_pool_refuses_changes_nothing() {
        let (_folder, path) = save_file();
        let mut horde: Pool<Enemy> = Pool::new("horde", Policy::new()).unwrap();
        for _ in 0..13 {
            let enemy = EnemyArgs {
                position: Vec2::ZERO,
                destination: Vec2::ONE,
                color: RED,
            };
            horde.spawn_from(enemy).unwrap();
        }
        let mut saved = Game::default().snapshot();
        saved.enemies = horde.snapshot();
        fs::write(&path, to_bytes(&saved)).unwrap();

        let error = refusal(&mut battle(), &path).to_string();
        assert!(
            error.contains("enemies") && error.contains("`max` is 12"),
            "{error}"
        );
    }

    /// If no byte of the old file is ever written, then no crash can damage it.
    #[test]
    fn saving_never_writes_to_the_last_save() {
        let (folder, path) = save_file();
        write(&battle(), &path).unwrap();
        let (last, same_file) = (fs::read(&path).unwrap(), folder.path().join("link"));
        fs::hard_link(&path, &same_file).unwrap();

        write(&Game::default(), &path).unwrap();
        assert!(fs::read(&same_file).unwrap() == last);
        assert!(fs::read(&path).unwrap() != last);
    }
}
