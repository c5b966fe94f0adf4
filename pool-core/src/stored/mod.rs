//! The stored forms, which every later release must read. Each type's rustdoc specifies its
//! form, and `tests/saves` holds samples.

mod handle;
mod policy;
mod side_table;
mod snapshot;
mod spawn_rate;

use alloc::format;
use alloc::string::String;

use serde::{Deserialize, Serialize};

/// A version from 1 to `LATEST`. It refuses any other as soon as it is read, since what follows may
/// not parse.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
struct Version<const LATEST: u32>(u32);

impl<const LATEST: u32> Version<LATEST> {
    const LATEST: Self = Self(LATEST);
}

impl<const LATEST: u32> From<Version<LATEST>> for u32 {
    fn from(version: Version<LATEST>) -> Self {
        version.0
    }
}

impl<const LATEST: u32> TryFrom<u32> for Version<LATEST> {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        if (1..=LATEST).contains(&version) {
            return Ok(Self(version));
        }
        Err(format!(
            "the data is in format version {version}, and this release of `pool-core` reads up to \
             version {LATEST}; it is damaged, or needs a later release"
        ))
    }
}
