//! What people may type for each option.

use core::str::FromStr;

use serde::de::{DeserializeSeed, Error};
use serde::{Deserialize, Deserializer};

use super::format::{Ask, is_from, needs_exact_type};
use crate::{Growth, Overflow};

/// Declares a function that reads each option, from: how to read exactly what we wrote, what to ask
/// for otherwise, how to parse that in lower case, and what an error tells the user to write.
macro_rules! options {
    ($($key:ident: $type:ty = $exact:ty, $ask:expr, $parse:expr, $fix:expr;)+) => {$(
        pub(super) fn $key<'de, D: Deserializer<'de>>(from: D) -> Result<$type, D::Error> {
            match needs_exact_type(&from) {
                true => <$exact>::deserialize(from),
                false => read(from, $ask, $parse, stringify!($key), $fix),
            }
        }
    )+};
}

options! {
    prewarm: Option<usize> = Option<_>, Ask::Any, optional_number, SIZE;
    max: Option<usize> = Option<_>, Ask::Any, optional_number, SIZE;
    max_idle: Option<usize> = Option<_>, Ask::Any, optional_number, SIZE;
    max_idle_bytes: Option<usize> = Option<_>, Ask::Any, optional_number,
        "a whole number of bytes with no unit, such as 33554432 for 32 MiB";
    stable_id: Option<u16> = Option<_>, Ask::Any, optional_number, "a whole number from 0 to 65535";
    ordered: bool = bool, Ask::Any, flag, "`true` or `false`";
    growth: Growth = ExactGrowth, Ask::Enum("Growth", &["Fixed", "Linear", "Step", "Double"]),
        growth_named, "`Fixed`, `Linear`, `Double`, or a step such as `Step(8)`";
    overflow: Overflow = ExactOverflow, Ask::Enum("Overflow", &["Refuse", "RecycleOldest"]),
        overflow_named, "`Refuse` or `RecycleOldest`";
}

const SIZE: &str = "a whole number from 0 to 2147483648";

/// A format may refuse a value before we see it, so the key and the fix are added here.
fn read<'de, T, D: Deserializer<'de>>(
    from: D,
    ask: Ask,
    parse: fn(Option<&str>) -> Option<T>,
    key: &str,
    fix: &str,
) -> Result<T, D::Error> {
    let value = ask.deserialize(from).and_then(|text| {
        let found = text.as_deref().unwrap_or("None");
        parse(text.as_deref().map(str::to_ascii_lowercase).as_deref())
            .ok_or_else(|| Error::custom(format_args!("found {found:?}")))
    });
    let is_bare = matches!(ask, Ask::Enum(..)) && is_from::<D::Error>(&["ron::"]);
    let quotes = if is_bare { ", without quotes" } else { "" };
    value.map_err(|error| Error::custom(format_args!("write `{key}` as {fix}{quotes}: {error}")))
}

/// The digits may be grouped with `_`, as in Rust. `1.000` may mean a thousand, so it is refused.
fn number<N: FromStr>(text: &str) -> Option<N> {
    let digits = (!text.starts_with('_')).then(|| text.replace('_', ""))?;
    digits.parse().ok()
}

fn optional_number<N: FromStr>(text: Option<&str>) -> Option<Option<N>> {
    text.map_or(Some(None), |text| number(text).map(Some))
}

/// Takes the spellings that the config crate takes for any flag.
fn flag(text: Option<&str>) -> Option<bool> {
    match text? {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}

fn growth_named(text: Option<&str>) -> Option<Growth> {
    match text? {
        "fixed" => Some(Growth::Fixed),
        "linear" => Some(Growth::Linear),
        "double" => Some(Growth::Double),
        step => {
            let size = step.strip_prefix("step")?.trim_start().strip_prefix('(')?;
            number(size.strip_suffix(')')?.trim()).map(Growth::Step)
        }
    }
}

fn overflow_named(text: Option<&str>) -> Option<Overflow> {
    match text? {
        "refuse" => Some(Overflow::Refuse),
        "recycleoldest" | "recycle_oldest" | "recycle-oldest" => Some(Overflow::RecycleOldest),
        _ => None,
    }
}

#[derive(Deserialize)]
#[serde(remote = "Growth", rename = "Growth")]
enum ExactGrowth {
    Fixed,
    Linear,
    Step(usize),
    Double,
}

#[derive(Deserialize)]
#[serde(remote = "Overflow", rename = "Overflow")]
enum ExactOverflow {
    Refuse,
    RecycleOldest,
}

impl<'de> Deserialize<'de> for Growth {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        growth(deserializer)
    }
}

impl<'de> Deserialize<'de> for Overflow {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        overflow(deserializer)
    }
}
