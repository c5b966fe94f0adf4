//! `Growth` and `Overflow`, in any letter case, and with `"Step(8)"` as `pool!` spells it.

use alloc::string::String;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, DeserializeSeed, EnumAccess, MapAccess, Unexpected, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::format::Format;
use super::scalar::{StepSize, parse_number};
use crate::{Growth, Overflow};

trait Choice: Sized {
    const TYPE: &str;
    /// In the order of the variants, which binary formats number.
    const VARIANTS: &[&str];
    const KEY: &str;
    const CHOICES: &str;

    /// The choice with this `name`, which is in lower case.
    fn named(name: &str) -> Option<Named<Self>>;
}

enum Named<C> {
    Whole(C),
    /// Its size is still to come.
    Sized(fn(usize) -> C),
}

impl Choice for Growth {
    const TYPE: &str = "Growth";
    const VARIANTS: &[&str] = &["Fixed", "Linear", "Step", "Double"];
    const KEY: &str = "growth";
    const CHOICES: &str = "`Fixed`, `Linear`, `Double`, or a step such as `Step(8)`";

    fn named(name: &str) -> Option<Named<Self>> {
        Some(Named::Whole(match name {
            "fixed" => Self::Fixed,
            "linear" => Self::Linear,
            "double" => Self::Double,
            "step" => return Some(Named::Sized(Self::Step)),
            _ => {
                let size = name.strip_prefix("step")?.trim_start();
                let size = size.strip_prefix('(')?.strip_suffix(')')?;
                Self::Step(parse_number(size)?.try_into().ok()?)
            }
        }))
    }
}

impl Choice for Overflow {
    const TYPE: &str = "Overflow";
    const VARIANTS: &[&str] = &["Refuse", "RecycleOldest"];
    const KEY: &str = "overflow";
    const CHOICES: &str = "`Refuse` or `RecycleOldest`";

    fn named(name: &str) -> Option<Named<Self>> {
        match name {
            "refuse" => Some(Named::Whole(Self::Refuse)),
            "recycleoldest" | "recycle_oldest" | "recycle-oldest" => {
                Some(Named::Whole(Self::RecycleOldest))
            }
            _ => None,
        }
    }
}

impl<'de> Deserialize<'de> for Growth {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer)
    }
}

impl<'de> Deserialize<'de> for Overflow {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer)
    }
}

fn read<'de, C: Choice, D: Deserializer<'de>>(from: D) -> Result<C, D::Error> {
    let value = Value(PhantomData);
    match Format::of(&from) {
        Format::SelfDescribing => from.deserialize_any(value),
        // It refuses a string before we see it.
        Format::Ron => from
            .deserialize_enum(C::TYPE, C::VARIANTS, value)
            .map_err(|error| {
                de::Error::custom(format_args!(
                    "write `{}` without quotes, as {}: {error}",
                    C::KEY,
                    C::CHOICES
                ))
            }),
        Format::Other => from.deserialize_enum(C::TYPE, C::VARIANTS, value),
    }
}

fn needs_size<E: de::Error>(error: impl fmt::Display) -> E {
    E::custom(format_args!(
        "in `growth`, `Step` needs a size, as in `Step(8)`: {error}"
    ))
}

/// Reads a whole choice.
struct Value<C>(PhantomData<C>);

impl<'de, C: Choice> Visitor<'de> for Value<C> {
    type Value = C;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Name::<C>(PhantomData).expecting(f)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<C, A::Error> {
        match access.variant_seed(Name(PhantomData))? {
            (Named::Whole(choice), rest) => rest.unit_variant().map(|()| choice),
            (Named::Sized(with), rest) => rest
                .newtype_variant_seed(StepSize)
                .map(with)
                .map_err(needs_size),
        }
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<C, E> {
        match Name(PhantomData).visit_str(name)? {
            Named::Whole(choice) => Ok(choice),
            Named::Sized(_) => Err(needs_size("none is given")),
        }
    }

    /// `{ Step = 8 }`.
    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<C, A::Error> {
        let not_one = || {
            de::Error::custom(format_args!(
                "as a table, `{}` must have exactly one key",
                C::KEY
            ))
        };
        let choice = match table
            .next_key_seed(Name(PhantomData))?
            .ok_or_else(not_one)?
        {
            Named::Whole(choice) => table.next_value::<Option<Nothing>>().map(|_| choice)?,
            Named::Sized(with) => table
                .next_value_seed(StepSize)
                .map(with)
                .map_err(needs_size)?,
        };
        match table.next_key::<de::IgnoredAny>()? {
            None => Ok(choice),
            Some(_) => Err(not_one()),
        }
    }
}

/// What a table may have under a choice with no size.
#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "no value: in `growth` and `overflow`, only `Step` takes one"
)]
struct Nothing {}

/// Reads a variant's name, or its number.
struct Name<C>(PhantomData<C>);

impl<'de, C: Choice> DeserializeSeed<'de> for Name<C> {
    type Value = Named<C>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Named<C>, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl<C: Choice> Visitor<'_> for Name<C> {
    type Value = Named<C>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} for `{}`", C::CHOICES, C::KEY)
    }

    fn visit_u64<E: de::Error>(self, index: u64) -> Result<Named<C>, E> {
        let name = usize::try_from(index)
            .ok()
            .and_then(|index| C::VARIANTS.get(index));
        match name {
            Some(name) => self.visit_str(name),
            None => Err(E::invalid_value(Unexpected::Unsigned(index), &self)),
        }
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Named<C>, E> {
        C::named(&name.trim().to_ascii_lowercase())
            .ok_or_else(|| E::invalid_value(Unexpected::Str(name), &self))
    }

    fn visit_bytes<E: de::Error>(self, name: &[u8]) -> Result<Named<C>, E> {
        self.visit_str(&String::from_utf8_lossy(name))
    }
}
