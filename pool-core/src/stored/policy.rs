//! A policy has two forms. The one for text is what people type: `pool!`'s options, each optional.
//! A binary format cannot leave a field out, so its form has them all, after a version.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, EnumAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Version;
use crate::{Growth, Overflow, Policy};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Policy", rename = "Policy", deny_unknown_fields)]
#[serde(expecting = "a table of pool options, such as `max` and `growth`")]
struct Text {
    #[serde(default, with = "Number", skip_serializing_if = "Option::is_none")]
    prewarm: Option<usize>,
    #[serde(default)]
    growth: Growth,
    #[serde(default, with = "Number", skip_serializing_if = "Option::is_none")]
    max: Option<usize>,
    #[serde(default, with = "Number", skip_serializing_if = "Option::is_none")]
    max_idle: Option<usize>,
    #[serde(default)]
    overflow: Overflow,
    #[serde(default)]
    ordered: bool,
    #[serde(default, with = "Number", skip_serializing_if = "Option::is_none")]
    stable_id: Option<u16>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Policy")]
struct AllOptions {
    prewarm: Option<usize>,
    growth: Growth,
    max: Option<usize>,
    max_idle: Option<usize>,
    overflow: Overflow,
    ordered: bool,
    stable_id: Option<u16>,
}

#[derive(Serialize, Deserialize)]
struct Binary(Version, #[serde(with = "AllOptions")] Policy);

impl Serialize for Policy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            Text::serialize(self, serializer)
        } else {
            Binary(Version, *self).serialize(serializer)
        }
    }
}

/// Fails on an unknown option, and on a policy that no kind of pool accepts.
impl<'de> Deserialize<'de> for Policy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let policy = if deserializer.is_human_readable() {
            Text::deserialize(deserializer)?
        } else {
            Binary::deserialize(deserializer)?.1
        };
        let is_for_a_pool = policy.is_ordered() || policy.stable_id.is_some();
        let verdict = if is_for_a_pool {
            policy.check()
        } else {
            policy.check_sizes()
        };
        verdict.map(|()| policy).map_err(|reason| {
            de::Error::custom(format_args!("bad pool policy: {}", reason.as_str()))
        })
    }
}

/// An optional number, written bare. RON would otherwise insist on `Some(64)`.
struct Number<N>(PhantomData<N>);

impl<N> Number<N> {
    fn serialize<S: Serializer>(number: &Option<N>, serializer: S) -> Result<S::Ok, S::Error>
    where
        N: Serialize,
    {
        match number {
            Some(number) => number.serialize(serializer),
            None => serializer.serialize_none(),
        }
    }

    fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<N>, D::Error>
    where
        N: TryFrom<u64>,
    {
        deserializer.deserialize_any(Self(PhantomData))
    }
}

impl<'de, N: TryFrom<u64>> Visitor<'de> for Number<N> {
    type Value = Option<N>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = u64::MAX >> (64 - 8 * size_of::<N>());
        write!(
            f,
            "a whole number from 0 to {}",
            most.min(Policy::MAX_LIMIT as u64)
        )
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        let out_of_range = |_| E::invalid_value(de::Unexpected::Unsigned(number), &self);
        N::try_from(number).map(Some).map_err(out_of_range)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        match u64::try_from(number) {
            Ok(number) => self.visit_u64(number),
            Err(_) => Err(E::invalid_value(de::Unexpected::Signed(number), &self)),
        }
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }

    fn visit_none<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }
}

/// By hand, so that TOML and JSON can say `"Step(8)"`, as `pool!` does.
impl<'de> Deserialize<'de> for Growth {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Growth", GROWTHS, GrowthVisitor)
    }
}

/// In the order of `Growth`'s variants, which binary formats number.
const GROWTHS: &[&str] = &["Fixed", "Linear", "Step", "Double"];

/// A variant's name.
enum GrowthName {
    Whole(Growth),
    /// `Step`, with its size still to come.
    Step,
}

struct GrowthVisitor;

impl<'de> Visitor<'de> for GrowthVisitor {
    type Value = Growth;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        GrowthNameVisitor.expecting(f)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Growth, A::Error> {
        match access.variant()? {
            (GrowthName::Whole(growth), rest) => rest.unit_variant().map(|()| growth),
            (GrowthName::Step, rest) => rest.newtype_variant().map(Growth::Step).map_err(|error| {
                de::Error::custom(format_args!(
                    "`Step` needs a size, as in `Step(8)`: {error}"
                ))
            }),
        }
    }
}

impl<'de> Deserialize<'de> for GrowthName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(GrowthNameVisitor)
    }
}

struct GrowthNameVisitor;

impl Visitor<'_> for GrowthNameVisitor {
    type Value = GrowthName;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`Fixed`, `Linear`, `Double`, or a step such as `Step(8)`")
    }

    fn visit_u64<E: de::Error>(self, index: u64) -> Result<GrowthName, E> {
        match usize::try_from(index)
            .ok()
            .and_then(|index| GROWTHS.get(index))
        {
            Some(name) => self.visit_str(name),
            None => Err(E::invalid_value(de::Unexpected::Unsigned(index), &self)),
        }
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<GrowthName, E> {
        let size = || {
            name.strip_prefix(['S', 's'])?
                .strip_prefix("tep(")?
                .strip_suffix(')')?
                .parse()
                .ok()
        };
        Ok(GrowthName::Whole(match name {
            "Fixed" | "fixed" => Growth::Fixed,
            "Linear" | "linear" => Growth::Linear,
            "Double" | "double" => Growth::Double,
            "Step" | "step" => return Ok(GrowthName::Step),
            _ => Growth::Step(
                size().ok_or_else(|| E::invalid_value(de::Unexpected::Str(name), &self))?,
            ),
        }))
    }
}
