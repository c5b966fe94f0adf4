//! Asks a format for an option's value, and gives it as the text that `pool!` would take.
//!
//! A deserializer can be asked only once. A number or a flag may be quoted, so we ask for whatever
//! is there. For a choice we ask for an enum, since RON gives a variant's name in no other way. The
//! few formats that cannot answer are known by their error's type, which a wrapper usually keeps.

use alloc::format;
use alloc::string::{String, ToString};
use core::any::type_name;
use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeSeed, EnumAccess, Error, MapAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// These give only the type that they are asked for, so they must be asked for the one we wrote.
pub(super) fn needs_exact_type<'de, D: Deserializer<'de>>(from: &D) -> bool {
    !from.is_human_readable() || is_from::<D::Error>(&["serde_json_core", "quick_xml", "serde_xml"])
}

pub(super) fn is_from<E>(crates: &[&str]) -> bool {
    crates.iter().any(|name| type_name::<E>().starts_with(name))
}

/// The text is `None` for RON's `None`. A unit is refused, since RON gives one for any other name.
#[derive(Clone, Copy)]
pub(super) enum Ask {
    Any,
    Enum(&'static str, &'static [&'static str]),
}

impl<'de> DeserializeSeed<'de> for Ask {
    type Value = Option<String>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        match self {
            // Asked for an enum, the config crate refuses `"Step(8)"` unseen, and YAML a table.
            Self::Enum(name, variants) if !is_from::<D::Error>(&["config::", "serde_yaml"]) => {
                from.deserialize_enum(name, variants, self)
            }
            _ => from.deserialize_any(self),
        }
    }
}

#[derive(Deserialize)]
#[serde(field_identifier)]
enum Variant {
    Named(String),
}

impl<'de> Visitor<'de> for Ask {
    type Value = Option<String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("something else")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Some(text.trim().into()))
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Self::Value, E> {
        Ok(Some(flag.to_string()))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
        Ok(Some(number.to_string()))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
        Ok(Some(number.to_string()))
    }

    fn visit_none<E: Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_any(self)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Self::Value, A::Error> {
        let (Variant::Named(name), rest) = access.variant()?;
        if name.trim().eq_ignore_ascii_case("step") {
            let size = rest.newtype_variant_seed(Self::Any)?;
            return Ok(size.map(|size| format!("Step({size})")));
        }
        rest.unit_variant().and_then(|()| self.visit_str(&name))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Self::Value, A::Error> {
        let choice = self.visit_enum(MapAccessDeserializer::new(&mut table))?;
        match table.next_key()? {
            Some(de::IgnoredAny) => Err(Error::custom("the table has more than one key")),
            None => Ok(choice),
        }
    }
}
