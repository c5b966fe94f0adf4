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
use crate::pool::Order;
use crate::snapshot::{Origin, Snapshot};
use crate::{Policy, PoolHandle, stamp};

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
        let (stable_id, spawned) = match self.origin {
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
            free: &self.free,
            pending_release: &self.pending_release,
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
        let order = self.spawn_order(used)?;

        // Both lists are sorted unless a tool has reordered them, so each sort is one pass.
        self.live.sort_unstable_by_key(|life| life.slot);
        self.pending_release.sort_unstable();
        let mut live = self.live.iter().map(|life| life.slot);
        if let Some(slot) = self
            .pending_release
            .iter()
            .find(|&&slot| !live.any(|live| live == slot))
        {
            return Err(format!(
                "slot {slot} is in `pending_release` twice, or without being live"
            ));
        }

        let with_handle = |Life { slot, life, object }| {
            (
                PoolHandle::new(slot as usize, stamp::stable(id, life)),
                object,
            )
        };
        Ok(Snapshot {
            origin: Origin::Stable {
                id,
                lives: self.spawned,
            },
            len: self.live.len(),
            lives: self.live.into_iter().map(with_handle).collect(),
            free: self.free,
            pending_release: self.pending_release,
            order: Some(order),
        })
    }

    /// The live and the free slots together must be exactly `0..used`.
    fn check_slots(&self, used: usize) -> Result<(), String> {
        let mut seen = vec![false; used.min(Policy::MAX_LIMIT)];
        let live = self.live.iter().map(|life| &life.slot);
        for &slot in live.chain(&self.free) {
            let Some(seen) = seen.get_mut(slot as usize) else {
                return Err(format!(
                    "slot {slot} is out of range, since the slots number {used}"
                ));
            };
            if mem::replace(seen, true) {
                return Err(format!("slot {slot} is listed twice"));
            }
        }
        Ok(())
    }

    /// Each life must be a different one of those that the pool had begun.
    fn spawn_order(&self, used: usize) -> Result<Order, String> {
        let spawned = self.spawned;
        if spawned > MOST_LIVES {
            return Err(format!(
                "`spawned` ({spawned}) is above the limit of {MOST_LIVES}"
            ));
        }
        let mut lives = Vec::from_iter(self.live.iter().map(|life| (life.life, life.slot)));
        if let Some((life, _)) = lives.iter().find(|(life, _)| !(1..=spawned).contains(life)) {
            return Err(format!(
                "life {life} is not between 1 and `spawned` ({spawned})"
            ));
        }
        // A radix sort, so that loading takes time in proportion to the save.
        radsort::sort_by_key(&mut lives, |&(life, _)| life);
        if let Some(pair) = lives.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(format!("life {} is in two slots", pair[0].0));
        }
        Ok(Order::from_oldest_first(
            lives.iter().map(|&(_, slot)| slot),
            used,
        ))
    }
}
