//! A snapshot is stored as its live objects and its free slots, which are checked on loading.
//!
//! Nothing is allocated by a number in the input, only by the lengths of its lists, so a damaged
//! save cannot ask for memory out of proportion to its size.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::mem;

use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Version;
use crate::snapshot::{Origin, SavedSlots, Snapshot};
use crate::{Policy, stamp};

/// Far enough below the count at which a spawn panics that no game gets there from a loaded save.
const MOST_LIVES: u64 = 3 << 45;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Snapshot", deny_unknown_fields)]
struct Stored<Lives, Slots> {
    version: Version,
    /// None only for the default snapshot.
    stable_id: Option<u16>,
    /// How many lives the pool had begun.
    spawned: u64,
    live: Lives,
    free: Slots,
    pending_release: Slots,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Life<T> {
    slot: u32,
    life: u64,
    object: T,
}

/// A snapshot's lives, written without collecting them.
struct LivesOf<'a, T>(&'a Snapshot<T>);

impl<T: Serialize> Serialize for LivesOf<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|(handle, object)| Life {
            slot: handle.slot() as u32,
            life: stamp::stable_parts(handle.stamp()).map_or(0, |(_, life)| life),
            object,
        }))
    }
}

/// Fails unless the pool has a [`stable_id`](Policy::stable_id).
impl<T: Serialize> Serialize for Snapshot<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (stable_id, spawned) = match self.slots.origin {
            Origin::Any => (None, 0),
            Origin::Stable { id, lives } => (Some(id), lives),
            Origin::Interrupted => return Err(S::Error::custom(Origin::INTERRUPTED)),
            Origin::Pool(_) => {
                return Err(S::Error::custom(
                    "this snapshot's handles mean something only in this process; set \
                     `stable_id` in its pool's policy",
                ));
            }
        };
        let stored = Stored {
            version: Version,
            stable_id,
            spawned,
            live: LivesOf(self),
            free: &self.slots.free,
            pending_release: &self.slots.pending_release,
        };
        stored.serialize(serializer)
    }
}

/// Fails on a damaged snapshot, and says what is wrong with it.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Snapshot<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::<Vec<Life<T>>, Vec<u32>>::deserialize(deserializer)?;
        stored.validate().map_err(|fault| {
            de::Error::custom(format_args!(
                "the snapshot is damaged: {fault}; load another save"
            ))
        })
    }
}

impl<T> Stored<Vec<Life<T>>, Vec<u32>> {
    fn validate(mut self) -> Result<Snapshot<T>, String> {
        let used = self.live.len() + self.free.len();
        let Some(id) = self.stable_id else {
            return match (self.spawned, used, self.pending_release.len()) {
                (0, 0, 0) => Ok(Snapshot::default()),
                _ => Err("it has had lives, but has no `stable_id`".into()),
            };
        };
        self.check_slots(used)?;
        self.check_lives()?;

        let mut stamps = vec![0; used];
        for life in &self.live {
            stamps[life.slot as usize] = stamp::stable(id, life.life).get();
        }
        self.pending_release.sort_unstable();
        if let Some(slot) = first_repeat(&self.pending_release) {
            return Err(format!("slot {slot} is in `pending_release` twice"));
        }
        let is_live = |slot: u32| stamps.get(slot as usize).is_some_and(|&stamp| stamp != 0);
        if let Some(slot) = self.pending_release.iter().find(|&&slot| !is_live(slot)) {
            return Err(format!(
                "slot {slot} is in `pending_release`, but is not live"
            ));
        }

        self.live.sort_unstable_by_key(|life| life.slot);
        Ok(Snapshot {
            slots: SavedSlots {
                origin: Origin::Stable {
                    id,
                    lives: self.spawned,
                },
                stamps,
                free: self.free,
                pending_release: self.pending_release,
            },
            objects: self.live.into_iter().map(|life| life.object).collect(),
            order: None,
        })
    }

    /// The live and the free slots together must be exactly `0..used`.
    fn check_slots(&self, used: usize) -> Result<(), String> {
        let mut seen = vec![false; used.min(Policy::MAX_LIMIT)];
        let live = self.live.iter().map(|life| &life.slot);
        for &slot in live.chain(&self.free) {
            let Some(seen) = seen.get_mut(slot as usize) else {
                return Err(format!(
                    "slot {slot} is out of range, since it lists {used} slots"
                ));
            };
            if mem::replace(seen, true) {
                return Err(format!("slot {slot} is listed twice"));
            }
        }
        Ok(())
    }

    fn check_lives(&self) -> Result<(), String> {
        let spawned = self.spawned;
        if spawned > MOST_LIVES {
            return Err(format!(
                "`spawned` ({spawned}) is above the limit of {MOST_LIVES}"
            ));
        }
        let mut lives = Vec::from_iter(self.live.iter().map(|life| life.life));
        if let Some(life) = lives.iter().find(|life| !(1..=spawned).contains(life)) {
            return Err(format!(
                "life {life} is not between 1 and `spawned` ({spawned})"
            ));
        }
        lives.sort_unstable();
        match first_repeat(&lives) {
            Some(life) => Err(format!("life {life} is in two slots")),
            None => Ok(()),
        }
    }
}

fn first_repeat<N: Copy + Eq>(sorted: &[N]) -> Option<N> {
    sorted
        .windows(2)
        .find(|pair| pair[0] == pair[1])
        .map(|pair| pair[0])
}
