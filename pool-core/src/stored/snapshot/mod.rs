//! A snapshot is stored as its live objects and its free slots, which are checked on loading.
//!
//! Version 2 adds an `id` to each life, and ends with a mark that the file was not cut short.

mod read;

use serde::ser::Error as _;
use serde::{Deserialize, Serialize, Serializer};

use super::handle;
use crate::Snapshot;
use crate::pool::Origin;
use crate::stamp::BLOCK;

type Version = super::Version<2>;

#[derive(Serialize)]
#[serde(rename = "Snapshot", bound = "T: Serialize")]
struct Stored<'a, T> {
    version: Version,
    stable_id: Option<u16>,
    /// The lives that a stable pool had begun. For any other, the blocks that hold all its stamps.
    spawned: u64,
    #[serde(serialize_with = "lives")]
    live: &'a Snapshot<T>,
    free: &'a [u32],
    pending_release: &'a [u32],
    written: Mark,
}

#[derive(Serialize)]
struct Life<'a, T> {
    id: u16,
    slot: u32,
    life: u64,
    object: &'a T,
}

/// It is a table, since TOML writes those after plain values. Its key sorts last, and its value is
/// no longer a `bool` once it is cut.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Mark {
    whole: bool,
}

fn lives<T: Serialize, S: Serializer>(snapshot: &Snapshot<T>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(snapshot.iter().map(|(handle, object)| {
        let (slot, (id, life)) = (handle.slot() as u32, handle::split(handle.stamp()));
        Life {
            id,
            slot,
            life,
            object,
        }
    }))
}

/// Fails if a panic interrupted the snapshot while it was written.
impl<T: Serialize> Serialize for Snapshot<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (stable_id, spawned) = match self.origin() {
            Origin::Any => (None, 0),
            Origin::Ordinary { next, .. } => (None, next.div_ceil(BLOCK)),
            Origin::Stable { id, lives } => (Some(id), lives),
            Origin::Interrupted => return Err(S::Error::custom(Origin::INTERRUPTED)),
        };
        let stored = Stored {
            version: Version::LATEST,
            stable_id,
            spawned,
            live: self,
            free: self.free(),
            pending_release: self.pending_release(),
            written: Mark { whole: true },
        };
        stored.serialize(serializer)
    }
}
