//! Reads either version of a snapshot.
//!
//! A binary format gives the fields in order, so the version says what follows. A text format may give
//! the version last, so there each field is read in a form that suits both.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Mark, Version, handle};
use crate::pool::Origin;
use crate::stamp::{self, BLOCK};
use crate::{PoolHandle, Snapshot};

/// Far enough below the count at which a spawn panics that no game gets there from a loaded save.
const MOST_SPAWNED: u64 = 3 << 45;

const KEYS: &[&str] = &[
    "version",
    "stable_id",
    "spawned",
    "live",
    "free",
    "pending_release",
    "written",
];

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Key {
    Version,
    StableId,
    Spawned,
    Live,
    Free,
    PendingRelease,
    Written,
    Unknown(String),
}

struct Parts<T> {
    version: Version,
    stable_id: Option<u16>,
    spawned: u64,
    live: Vec<Life<T>>,
    free: Vec<u32>,
    pending_release: Vec<u32>,
    written: Option<Mark>,
}

/// An unknown key is ignored, or it would hide the later version that it belongs to.
#[derive(Deserialize)]
struct Life<T> {
    /// Version 1 has none.
    #[serde(default, deserialize_with = "some")]
    id: Option<u16>,
    slot: u32,
    life: u64,
    object: T,
}

fn some<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u16>, D::Error> {
    u16::deserialize(from).map(Some)
}

#[derive(Deserialize)]
#[serde(rename = "Life")]
struct LifeOfVersion1<T> {
    slot: u32,
    life: u64,
    object: T,
}

/// Fails on a damaged snapshot, and says what is wrong with it.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Snapshot<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parts = deserializer.deserialize_struct("Snapshot", KEYS, Reader(PhantomData))?;
        parts.validate().map_err(damaged)
    }
}

fn damaged<E: Error>(fault: impl fmt::Display) -> E {
    E::custom(format_args!(
        "the snapshot is damaged: {fault}; load another save"
    ))
}

fn required<V, E: Error>(value: Option<V>, key: &str) -> Result<V, E> {
    value.ok_or_else(|| {
        damaged(format_args!(
            "it has no `{key}`, so it may have been cut short"
        ))
    })
}

struct Reader<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Reader<T> {
    type Value = Parts<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a pool's snapshot")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Parts<T>, A::Error> {
        let version: Version = required(fields.next_element()?, "version")?;
        let stable_id = required(fields.next_element()?, "stable_id")?;
        let spawned = required(fields.next_element()?, "spawned")?;
        let live = if version.0 == 1 {
            let upgrade = |LifeOfVersion1 { slot, life, object }| Life {
                id: None,
                slot,
                life,
                object,
            };
            let live: Option<Vec<_>> = fields.next_element()?;
            live.map(|live| live.into_iter().map(upgrade).collect())
        } else {
            fields.next_element()?
        };
        Ok(Parts {
            version,
            stable_id,
            spawned,
            live: required(live, "live")?,
            free: required(fields.next_element()?, "free")?,
            pending_release: required(fields.next_element()?, "pending_release")?,
            written: if version.0 == 1 {
                None
            } else {
                fields.next_element()?
            },
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Parts<T>, A::Error> {
        let (mut version, mut stable_id, mut spawned, mut live) = (None, None, None, None);
        let (mut free, mut pending_release, mut written, mut unknown) = (None, None, None, None);
        while let Some(key) = table.next_key()? {
            match key {
                Key::Version => read_once(&mut table, &mut version, "version")?,
                Key::StableId => read_once(&mut table, &mut stable_id, "stable_id")?,
                Key::Spawned => read_once(&mut table, &mut spawned, "spawned")?,
                Key::Live => read_once(&mut table, &mut live, "live")?,
                Key::Free => read_once(&mut table, &mut free, "free")?,
                Key::PendingRelease => {
                    read_once(&mut table, &mut pending_release, "pending_release")?
                }
                Key::Written => read_once(&mut table, &mut written, "written")?,
                // Reported last, since it may belong to a later version.
                Key::Unknown(key) => {
                    table.next_value::<IgnoredAny>()?;
                    unknown.get_or_insert(key);
                }
            }
        }
        if let Some(key) = unknown {
            return Err(Error::unknown_field(&key, KEYS));
        }
        Ok(Parts {
            version: required(version, "version")?,
            // TOML leaves `None` out.
            stable_id: stable_id.flatten(),
            spawned: required(spawned, "spawned")?,
            live: required(live, "live")?,
            free: required(free, "free")?,
            pending_release: required(pending_release, "pending_release")?,
            written,
        })
    }
}

fn read_once<'de, A: MapAccess<'de>, V: Deserialize<'de>>(
    table: &mut A,
    value: &mut Option<V>,
    key: &'static str,
) -> Result<(), A::Error> {
    match value.replace(table.next_value()?) {
        Some(_) => Err(Error::duplicate_field(key)),
        None => Ok(()),
    }
}

impl<T> Parts<T> {
    fn validate(self) -> Result<Snapshot<T>, String> {
        let Self {
            version,
            stable_id,
            spawned,
            live,
            free,
            pending_release,
            written,
        } = self;
        let is_version_1 = version.0 == 1;
        match (is_version_1, written) {
            (true, None) | (false, Some(Mark { whole: true })) => {}
            (true, Some(_)) => return Err("version 1 has no `written`".into()),
            (false, _) => {
                return Err("it does not end with `written`, so it may have been cut short".into());
            }
        }
        if spawned > MOST_SPAWNED {
            return Err(format!(
                "`spawned` ({spawned}) is above the limit of {MOST_SPAWNED}"
            ));
        }
        let is_empty = live.is_empty() && free.is_empty() && pending_release.is_empty();
        let origin = match stable_id {
            Some(id) => Origin::Stable { id, lives: spawned },
            None if spawned == 0 && is_empty => return Ok(Snapshot::default()),
            None if is_version_1 => return Err("it has had lives, but has no `stable_id`".into()),
            None if spawned == 0 => return Err("it has had lives, but `spawned` is 0".into()),
            None => Origin::Ordinary {
                pool: None,
                next: spawned * BLOCK,
            },
        };
        let live = live.into_iter().map(
            |Life {
                 id,
                 slot,
                 life,
                 object,
             }| {
                let id = id.or(stable_id.filter(|_| is_version_1));
                let id = id.ok_or_else(|| format!("the life in slot {slot} has no `id`"))?;
                Ok((handle_of(origin, id, slot, life)?, object))
            },
        );
        Snapshot::from_parts(
            origin,
            live.collect::<Result<_, String>>()?,
            free,
            pending_release,
        )
    }
}

/// The life must be one that the pool of `origin` could have held.
#[inline]
fn handle_of<T>(origin: Origin, id: u16, slot: u32, life: u64) -> Result<PoolHandle<T>, String> {
    let stamp = handle::join(id, life);
    let stamp = match origin {
        Origin::Stable { id: ours, .. } if id != ours => {
            return Err(format!(
                "the life in slot {slot} has `id` {id}, and `stable_id` is {ours}"
            ));
        }
        Origin::Stable { lives, .. } if !(1..=lives).contains(&life) => {
            return Err(format!(
                "life {life} is not between 1 and `spawned` ({lives})"
            ));
        }
        // It may have loaded the save of a pool that had an id.
        Origin::Ordinary { next, .. } => {
            stamp.filter(|stamp| stamp::rank(stamp.get()) < stamp::rank(next))
        }
        _ => stamp,
    };
    let handle = stamp.map(|stamp| PoolHandle::new(slot as usize, stamp));
    handle.ok_or_else(|| format!("the life in slot {slot} is none that `spawned` counts"))
}
