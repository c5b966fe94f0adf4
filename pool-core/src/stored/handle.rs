//! A handle is stored as (id, slot, life), so that no number reaches 2⁵³.
//!
//! A stable handle has its pool's id and a life from 1, and the default handle is (0, 0, 0). Any
//! other has the high bits of its stamp as the id, and the low 47 bits, plus 2⁴⁷, as the life.

use core::num::NonZeroU64;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::stamp::{self, BLOCK, LIFE_BITS, LIFE_LIMIT};
use crate::{Policy, PoolHandle};

const NOTHING: (u16, u32, u64) = (0, 0, 0);
const ORDINARY: u64 = 1 << LIFE_BITS;

/// The stamp's id and life.
pub(super) fn split(stamp: NonZeroU64) -> (u16, u64) {
    let ordinary = (
        (stamp.get() >> LIFE_BITS) as u16,
        stamp.get() % ORDINARY + ORDINARY,
    );
    stamp::stable_parts(stamp).unwrap_or(ordinary)
}

/// The stamp, if a pool can give it out.
#[inline]
pub(super) fn join(id: u16, life: u64) -> Option<NonZeroU64> {
    if (1..LIFE_LIMIT).contains(&life) {
        return Some(stamp::stable(id, life));
    }
    let low = life.checked_sub(ORDINARY).filter(|&low| low < ORDINARY)?;
    NonZeroU64::new(u64::from(id) << LIFE_BITS | low).filter(|stamp| stamp.get() >= BLOCK)
}

fn from_parts<T>(parts @ (id, slot, life): (u16, u32, u64)) -> Option<PoolHandle<T>> {
    if parts == NOTHING {
        return Some(PoolHandle::default());
    }
    let slot = Some(slot as usize).filter(|&slot| slot < Policy::MAX_LIMIT)?;
    Some(PoolHandle::new(slot, join(id, life)?))
}

/// Fails only for bits that no pool gives out.
impl<T> Serialize for PoolHandle<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (id, life) = split(self.stamp());
        match (id, self.slot() as u32, life) {
            parts if from_parts::<T>(parts).is_some_and(|it| it == *self) => {
                parts.serialize(serializer)
            }
            _ if *self == Self::default() => NOTHING.serialize(serializer),
            _ => Err(ser::Error::custom(format_args!(
                "no pool gave out {self:?}; give `from_bits` only what `to_bits` returned"
            ))),
        }
    }
}

impl<'de, T> Deserialize<'de> for PoolHandle<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parts @ (_, slot, life) = Deserialize::deserialize(deserializer)?;
        from_parts(parts).ok_or_else(|| {
            de::Error::custom(format_args!(
                "the handle is damaged: no pool has slot {slot} in life {life}; load another save"
            ))
        })
    }
}
