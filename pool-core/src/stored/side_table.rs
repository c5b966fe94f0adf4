//! A side table is stored as a list of (handle, value) pairs, in slot order.

use core::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{PoolHandle, SideTable};

impl<T, V: Serialize> Serialize for SideTable<T, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.len()))?;
        self.iter()
            .try_for_each(|pair| list.serialize_element(&pair))?;
        list.end()
    }
}

/// Fails on the default handle, and on one that is listed twice.
impl<'de, T, V: Deserialize<'de>> Deserialize<'de> for SideTable<T, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Pairs(Self::new()))
    }
}

struct Pairs<T, V>(SideTable<T, V>);

impl<'de, T, V: Deserialize<'de>> Visitor<'de> for Pairs<T, V> {
    type Value = SideTable<T, V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of (handle, value) pairs")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pairs: A) -> Result<Self::Value, A::Error> {
        let Self(mut table) = self;
        while let Some((handle, value)) = pairs.next_element()? {
            if handle == PoolHandle::default() || table.contains(handle) {
                return Err(Error::custom(format_args!(
                    "the side table is damaged: {handle:?} is listed twice, or names no life; load \
                     another save"
                )));
            }
            table.add_stored(handle, value);
        }
        Ok(table)
    }
}
