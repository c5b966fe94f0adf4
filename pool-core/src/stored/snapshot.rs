//! A snapshot is stored as its live objects and its free slots, which are checked on loading.

use alloc::string::String;
use alloc::vec::Vec;

use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Version;
use crate::pool::{Life, Origin};
use crate::{Snapshot, stamp};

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

/// Fails unless the pool has a [`stable_id`](crate::Policy::stable_id).
impl<T: Serialize> Serialize for Snapshot<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (stable_id, spawned) = match self.origin() {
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
            free: self.free(),
            pending_release: self.pending_release(),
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
    fn validate(self) -> Result<Snapshot<T>, String> {
        let used = self.live.len() + self.free.len();
        let Some(id) = self.stable_id else {
            return match (self.spawned, used, self.pending_release.len()) {
                (0, 0, 0) => Ok(Snapshot::default()),
                _ => Err("it has had lives, but has no `stable_id`".into()),
            };
        };
        Snapshot::from_parts(id, self.spawned, self.live, self.free, self.pending_release)
    }
}
