//! The containers in the stored forms of `Vec` and `Option`, so that a field can change its type
//! and still read its old data.

use alloc::vec;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::elements::Elements;
use super::{PoolOption, PoolVec};

impl<T: Serialize> Serialize for PoolVec<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.live().serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for PoolVec<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Elements::from_live(Vec::deserialize(deserializer)?)))
    }
}

impl<T: Serialize> Serialize for PoolOption<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_ref().serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for PoolOption<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let live = Option::deserialize(deserializer)?.map_or_else(Vec::new, |value| vec![value]);
        Ok(Self(Elements::from_live(live)))
    }
}
