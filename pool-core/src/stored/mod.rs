//! The stored forms, which every later release must read. `docs/saving.md` specifies them, and
//! `tests/saves` holds samples.

mod handle;
mod policy;
mod snapshot;

use alloc::format;
use alloc::string::String;

use serde::{Deserialize, Serialize};

/// Refuses another version as soon as it is read, since what follows may not parse.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        1
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            1 => Ok(Self),
            _ => Err(format!(
                "the data is in format version {version}, and this release of `pool-core` reads \
                 version 1; it is damaged, or needs a later release"
            )),
        }
    }
}
