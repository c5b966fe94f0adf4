//! A policy has two forms. The one for text is what people type: `pool!`'s options, each optional.
//! A binary format cannot leave a field out, so its form has them all, after a version.
//!
//! In an environment variable every value is a string, so the text form takes each one quoted too.
//! Most formats do not say which key an error is about, so our messages do.

mod binary;
mod format;
mod value;

use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::value::{max, max_idle, max_idle_bytes, ordered, prewarm, stable_id};
use crate::{Growth, Overflow, Policy};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Policy", rename = "Policy", deny_unknown_fields)]
struct Text {
    #[serde(default, deserialize_with = "prewarm")]
    #[serde(serialize_with = "bare", skip_serializing_if = "Option::is_none")]
    prewarm: Option<usize>,
    #[serde(default)]
    growth: Growth,
    #[serde(default, deserialize_with = "max")]
    #[serde(serialize_with = "bare", skip_serializing_if = "Option::is_none")]
    max: Option<usize>,
    #[serde(default, deserialize_with = "max_idle")]
    #[serde(serialize_with = "bare", skip_serializing_if = "Option::is_none")]
    max_idle: Option<usize>,
    #[serde(default, deserialize_with = "max_idle_bytes")]
    #[serde(serialize_with = "bare", skip_serializing_if = "Option::is_none")]
    max_idle_bytes: Option<usize>,
    #[serde(default)]
    overflow: Overflow,
    #[serde(default, deserialize_with = "ordered")]
    ordered: bool,
    #[serde(default, deserialize_with = "stable_id")]
    #[serde(serialize_with = "bare", skip_serializing_if = "Option::is_none")]
    stable_id: Option<u16>,
}

/// RON would otherwise write `Some(64)`.
fn bare<S: Serializer>(number: &Option<impl Serialize>, to: S) -> Result<S::Ok, S::Error> {
    match number {
        Some(number) => number.serialize(to),
        None => to.serialize_none(),
    }
}

/// Reads a [`Text`] only from a table. The derive would also take a list, such as `[100]`.
struct Table;

const OPTIONS: &[&str] = &[
    "prewarm",
    "growth",
    "max",
    "max_idle",
    "max_idle_bytes",
    "overflow",
    "ordered",
    "stable_id",
];

impl<'de> Visitor<'de> for Table {
    type Value = Policy;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of pool options, such as `max` and `growth`")
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Policy, A::Error> {
        Text::deserialize(MapAccessDeserializer::new(table))
    }
}

impl Serialize for Policy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            Text::serialize(self, serializer)
        } else {
            binary::write(*self, serializer)
        }
    }
}

/// Fails on an unknown option, and on a policy that no kind of pool accepts.
impl<'de> Deserialize<'de> for Policy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let policy = if deserializer.is_human_readable() {
            deserializer.deserialize_struct("Policy", OPTIONS, Table)?
        } else {
            binary::read(deserializer)?
        };
        let is_for_a_pool = policy.is_ordered() || policy.stable_id.is_some();
        let verdict = if is_for_a_pool {
            policy.check()
        } else {
            policy.check_sizes(policy.for_guards().get_max())
        };
        verdict.map(|()| policy).map_err(|reason| {
            de::Error::custom(format_args!("bad pool policy: {}", reason.as_str()))
        })
    }
}
