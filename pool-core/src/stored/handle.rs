//! A handle is stored as (id, slot, life). Lives count from 1, so the default handle is (0, 0, 0).

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::stamp::{self, LIFE_LIMIT};
use crate::{Policy, PoolHandle};

const NOTHING: (u16, u32, u64) = (0, 0, 0);

fn is_in_range(slot: usize, life: u64) -> bool {
    slot < Policy::MAX_LIMIT && (1..LIFE_LIMIT).contains(&life)
}

/// Fails unless it is the default handle, or its pool has a [`stable_id`](Policy::stable_id).
impl<T> Serialize for PoolHandle<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let slot = self.slot();
        let parts = match stamp::stable_parts(self.stamp()) {
            Some((id, life)) if is_in_range(slot, life) => (id, slot as u32, life),
            _ if *self == Self::default() => NOTHING,
            _ => {
                return Err(ser::Error::custom(format_args!(
                    "this handle to a `{}` means something only in this process; set `stable_id` \
                     in its pool's policy",
                    core::any::type_name::<T>()
                )));
            }
        };
        parts.serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for PoolHandle<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Deserialize::deserialize(deserializer)? {
            NOTHING => Ok(Self::default()),
            (id, slot, life) if is_in_range(slot as usize, life) => {
                Ok(Self::new(slot as usize, stamp::stable(id, life)))
            }
            (_, slot, life) => Err(de::Error::custom(format_args!(
                "the handle is damaged: no pool has slot {slot} in life {life}; load another save"
            ))),
        }
    }
}
