//! The numbers and the flag in a policy's text form, bare or quoted.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, DeserializeSeed, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::format::Format;
use crate::Policy;

/// RON would otherwise write `Some(64)`.
pub(super) fn bare<S: Serializer>(
    number: &Option<impl Serialize>,
    to: S,
) -> Result<S::Ok, S::Error> {
    match number {
        Some(number) => number.serialize(to),
        None => to.serialize_none(),
    }
}

macro_rules! numbers {
    ($($key:ident: $type:ty),+) => {$(
        pub(super) fn $key<'de, D: Deserializer<'de>>(from: D) -> Result<Option<$type>, D::Error> {
            from.deserialize_any(Number::new(stringify!($key)))
        }
    )+};
}

numbers!(prewarm: usize, max: usize, max_idle: usize, stable_id: u16);

/// A number in a string, whose digits may be grouped with `_` as in Rust.
pub(super) fn parse_number(text: &str) -> Option<u64> {
    let text = text.trim();
    let digits = (!text.starts_with('_')).then(|| text.replace('_', ""))?;
    digits.parse().ok()
}

const STEP: &str = "Step";

/// Reads the size of a step.
pub(super) struct StepSize;

impl<'de> DeserializeSeed<'de> for StepSize {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<usize, D::Error> {
        if Format::of(&from) == Format::Other {
            return usize::deserialize(from);
        }
        let size = from.deserialize_any(Number::new(STEP))?;
        size.ok_or_else(|| de::Error::custom("none is given"))
    }
}

/// Reads the optional number that belongs to `key`.
struct Number<N> {
    key: &'static str,
    number: PhantomData<N>,
}

impl<N> Number<N> {
    const fn new(key: &'static str) -> Self {
        let number = PhantomData;
        Self { key, number }
    }
}

impl<'de, N: TryFrom<u64>> Visitor<'de> for Number<N> {
    type Value = Option<N>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = (u64::MAX >> (64 - 8 * size_of::<N>())).min(Policy::MAX_LIMIT as u64);
        write!(f, "a whole number from 0 to {most} for `{}`", self.key)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        let out_of_range = |_| E::invalid_value(Unexpected::Unsigned(number), &self);
        N::try_from(number).map(Some).map_err(out_of_range)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        match u64::try_from(number) {
            Ok(number) => self.visit_u64(number),
            Err(_) => Err(E::invalid_value(Unexpected::Signed(number), &self)),
        }
    }

    /// `1.000` may mean a thousand, so a float is refused. But a step that the config crate gives as
    /// a whole float must go on loading.
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self::Value, E> {
        if self.key == STEP && number as u64 as f64 == number {
            return self.visit_u64(number as u64);
        }
        Err(E::invalid_type(Unexpected::Float(number), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        match parse_number(text) {
            Some(number) => self.visit_u64(number),
            None => Err(E::invalid_value(Unexpected::Str(text), &self)),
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

pub(super) fn ordered<'de, D: Deserializer<'de>>(from: D) -> Result<bool, D::Error> {
    match Format::of(&from) {
        Format::SelfDescribing | Format::Ron => from.deserialize_any(Ordered),
        Format::Other => from.deserialize_bool(Ordered),
    }
}

/// Takes the spellings that the config crate takes for any flag.
struct Ordered;

impl Visitor<'_> for Ordered {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`true` or `false` for `ordered`")
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<bool, E> {
        Ok(flag)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<bool, E> {
        match number {
            0 | 1 => Ok(number == 1),
            _ => Err(E::invalid_value(Unexpected::Unsigned(number), &self)),
        }
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<bool, E> {
        match u64::try_from(number) {
            Ok(number) => self.visit_u64(number),
            Err(_) => Err(E::invalid_value(Unexpected::Signed(number), &self)),
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<bool, E> {
        match &*text.trim().to_ascii_lowercase() {
            "true" | "yes" | "on" | "1" => Ok(true),
            "false" | "no" | "off" | "0" => Ok(false),
            _ => Err(E::invalid_value(Unexpected::Str(text), &self)),
        }
    }
}
