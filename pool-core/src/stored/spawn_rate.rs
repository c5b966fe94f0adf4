//! A rate's floats are stored as their bits, since JSON has no infinity and may change an `f64`.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::SpawnRate;

/// Stands for `usize::MAX`, and for any other count that JavaScript could not read.
const NO_LIMIT: u64 = (1 << 53) - 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "SpawnRate", deny_unknown_fields)]
struct Stored {
    per_second_bits: u32,
    max_per_frame: u64,
    owed: u32,
    /// The high half, then the low.
    fraction_bits: (u32, u32),
}

impl Serialize for SpawnRate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fraction = self.fraction.to_bits();
        let stored = Stored {
            per_second_bits: self.per_second.to_bits(),
            max_per_frame: match self.max_per_frame {
                usize::MAX => NO_LIMIT,
                max => NO_LIMIT.min(max as u64),
            },
            owed: self.owed,
            fraction_bits: ((fraction >> u32::BITS) as u32, fraction as u32),
        };
        stored.serialize(serializer)
    }
}

/// Fails if the progress towards the next spawn is not between 0 and 1.
impl<'de> Deserialize<'de> for SpawnRate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(deserializer)?;
        let (high, low) = stored.fraction_bits;
        let fraction = f64::from_bits(u64::from(high) << u32::BITS | u64::from(low));
        if !(0.0..1.0).contains(&fraction) {
            return Err(de::Error::custom(format_args!(
                "the spawn rate is damaged: its fraction ({fraction:e}) is not between 0 and 1; load \
                 another save"
            )));
        }
        Ok(Self {
            per_second: f32::from_bits(stored.per_second_bits),
            max_per_frame: match stored.max_per_frame {
                NO_LIMIT.. => usize::MAX,
                max => max.try_into().unwrap_or(usize::MAX),
            },
            owed: stored.owed,
            fraction,
        })
    }
}
