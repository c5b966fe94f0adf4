//! A policy in a binary format: a version, and then every option that the version has.

use core::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::stored::Version;
use crate::{Growth, Overflow, Policy};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Policy")]
struct Options {
    prewarm: Option<usize>,
    growth: Growth,
    max: Option<usize>,
    max_idle: Option<usize>,
    overflow: Overflow,
    ordered: bool,
    stable_id: Option<u16>,
    max_idle_bytes: Option<usize>,
}

#[derive(Deserialize)]
#[serde(remote = "Policy")]
struct OptionsV1 {
    prewarm: Option<usize>,
    growth: Growth,
    max: Option<usize>,
    max_idle: Option<usize>,
    overflow: Overflow,
    ordered: bool,
    stable_id: Option<u16>,
    #[serde(skip)]
    max_idle_bytes: Option<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Latest(#[serde(with = "Options")] Policy);

#[derive(Deserialize)]
#[serde(transparent)]
struct V1(#[serde(with = "OptionsV1")] Policy);

#[derive(Serialize)]
struct Binary(Version<2>, Latest);

pub(super) fn write<S: Serializer>(policy: Policy, to: S) -> Result<S::Ok, S::Error> {
    Binary(Version::LATEST, Latest(policy)).serialize(to)
}

pub(super) fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Policy, D::Error> {
    from.deserialize_tuple_struct("Binary", 2, AnyVersion)
}

struct AnyVersion;

impl<'de> Visitor<'de> for AnyVersion {
    type Value = Policy;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a version and a pool's options")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Policy, A::Error> {
        let policy = match parts.next_element::<Version<2>>()? {
            None => return Err(Error::invalid_length(0, &self)),
            Some(Version(1)) => parts.next_element()?.map(|V1(policy)| policy),
            Some(_) => parts.next_element()?.map(|Latest(policy)| policy),
        };
        policy.ok_or_else(|| Error::invalid_length(1, &self))
    }
}
