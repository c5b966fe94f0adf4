//! The containers in the stored forms of `Vec` and `Option`, so that a field can change its type
//! and still read its old data.
//!
//! A length in the input is never trusted: an element is built only once it has been read.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::depth::descend;
use super::elements::{BeforeSpawn, Elements};
use super::{PoolOption, PoolVec};

impl<T: Serialize> Serialize for PoolVec<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.live().serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for PoolVec<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut list = Self::new();
        Self::deserialize_in_place(deserializer, &mut list)?;
        Ok(list)
    }

    /// Overwrites the elements that the list has, live or parked, before it builds any.
    fn deserialize_in_place<D: Deserializer<'de>>(
        deserializer: D,
        list: &mut Self,
    ) -> Result<(), D::Error> {
        descend(|| deserializer.deserialize_seq(List(&mut list.0)))
    }
}

impl<T: Serialize> Serialize for PoolOption<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_ref().serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for PoolOption<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let live = descend(|| Option::deserialize(deserializer))?
            .map_or_else(Vec::new, |value| vec![value]);
        Ok(Self(Elements::from_live(live)))
    }

    /// Overwrites the value that the option has, live or parked.
    fn deserialize_in_place<D: Deserializer<'de>>(
        deserializer: D,
        option: &mut Self,
    ) -> Result<(), D::Error> {
        descend(|| deserializer.deserialize_option(Optional(&mut option.0)))
    }
}

struct List<'a, T>(&'a mut Elements<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for List<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<(), A::Error> {
        // Enough for a short list to allocate once, and too little for a lie to matter.
        let expected = sequence.size_hint().unwrap_or(4).min(16);
        let (elements, mut index) = (self.0, 0);
        let before_spawn = elements.begin_overwriting();
        while let Some(()) = sequence.next_element_seed(Element {
            elements,
            index,
            expected,
            before_spawn,
        })? {
            index += 1;
        }
        elements.cut_to(index);
        Ok(())
    }
}

struct Optional<'a, T>(&'a mut Elements<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Optional<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("option")
    }

    fn visit_none<E: Error>(self) -> Result<(), E> {
        self.0.cut_to(0);
        Ok(())
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let elements = self.0;
        let before_spawn = elements.begin_overwriting();
        Element {
            elements,
            index: 0,
            expected: 1,
            before_spawn,
        }
        .deserialize(deserializer)
    }
}

/// Reads the element at `index`, of about `expected` in all.
struct Element<'a, T> {
    elements: &'a mut Elements<T>,
    index: usize,
    expected: usize,
    before_spawn: BeforeSpawn<T>,
}

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for Element<'_, T> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.elements.reuse(self.index, self.before_spawn) {
            Some(element) => T::deserialize_in_place(deserializer, element),
            None => {
                T::deserialize(deserializer).map(|new| self.elements.push_live(new, self.expected))
            }
        }
    }
}
