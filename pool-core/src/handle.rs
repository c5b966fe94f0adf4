//! The name of one life of one object.

use core::fmt;
use core::marker::PhantomData;
use core::num::NonZeroU64;

use crate::Policy;
use crate::stamp::{self, key_traits};

/// Names one life of one object in a [`Pool`](crate::Pool). It is 12 bytes, also in an `Option`.
///
/// **A handle reaches its own life or nothing**: never a later life in the same slot, and never
/// another pool's object. Each life has a 64-bit stamp of its own. That holds across a save and a
/// load too, and a saved life is the same life in every pool that loads it.
///
/// A [`stable_id`](crate::Policy::stable_id) gives up some of that, so that peers agree on handles.
/// Pools that share an id are one pool as far as handles go, and after a
/// [`restore`](crate::Pool::restore) the handles made since the snapshot are issued again. The lives
/// in its saves keep those handles, also in a pool with no id.
///
/// The default handle reaches nothing in any pool, so a field needs no `Option`.
///
/// # Limits
///
/// A pool draws stamps in blocks of 2¹⁶. Each process, and each dynamic library with its own copy of
/// this crate, starts at a random block, so a handle from another finds nothing but for a chance of
/// about 1 in 2²⁸. So does one from this process, once that has drawn 2²⁸ blocks and loaded another
/// run's save. Without `std`, and in browsers, there is no randomness: the handles in a save stay right,
/// but one that is held across a load from another run may not.
///
/// A process has 2⁴⁷ blocks, or 2³² without 64-bit atomics, and a stable id has over 2⁴⁶ lives.
/// After that a constructor or spawn panics; stamps never wrap around. A save can be loaded, played and
/// saved again by over 390,000 runs in a row.
///
/// # The stored form
///
/// With the `serde` feature it is the tuple `(id: u16, slot: u32, life: u64)`. The default handle is
/// `(0, 0, 0)`. A stable one has its pool's id, and a life that counts from 1 in spawn order. Any other
/// has a 63-bit stamp: `id` is its high 16 bits, and `life` is its low 47 bits plus 2⁴⁷.
///
/// # Example
///
/// ```
/// use pool_core::{Policy, Pool};
///
/// let mut names: Pool<String> = Pool::new("names", Policy::new().max(1))?;
/// let old = names.spawn()?;
/// names.release(old);
/// let new = names.spawn()?; // the same object, in a new life
/// assert!(names.get(old).is_none() && names.get(new).is_some());
/// # Ok::<(), pool_core::Error>(())
/// ```
#[repr(Rust, packed(4))]
pub struct PoolHandle<T> {
    stamp: NonZeroU64,
    slot: u32,
    object: PhantomData<fn() -> T>,
}

impl<T> PoolHandle<T> {
    pub(crate) const fn new(slot: usize, stamp: NonZeroU64) -> Self {
        Self {
            stamp,
            slot: slot as u32,
            object: PhantomData,
        }
    }

    /// The object's place in its pool: below the pool's capacity, and different for each of its
    /// live objects. Use it as an index into a GPU buffer, say. A later life may get the same slot.
    ///
    /// The default handle's slot is above any capacity.
    #[must_use]
    pub const fn slot(self) -> usize {
        self.slot as usize
    }

    pub(crate) const fn stamp(self) -> NonZeroU64 {
        self.stamp
    }

    /// The handle as a number, such as a physics engine's user data. Never 0.
    ///
    /// The bits reach the life also after it is saved and loaded. They do not hold the type, so
    /// pools of any types that share a `stable_id` accept each other's.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{Policy, Pool, PoolHandle};
    ///
    /// let mut names: Pool<String> = Pool::new("names", Policy::new())?;
    /// let name = names.spawn()?;
    /// assert_eq!(PoolHandle::from_bits(name.to_bits()), Some(name));
    /// assert_eq!(PoolHandle::<String>::from_bits(0), None);
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    #[must_use]
    pub const fn to_bits(self) -> u128 {
        ((self.stamp().get() as u128) << u32::BITS) + self.slot as u128
    }

    /// The inverse of [`to_bits`](Self::to_bits), or `None` for bits that no handle has, such as 0.
    ///
    /// Made-up bits are harmless: no bits reach a parked object. The top 32 bits of a handle are
    /// always 0.
    #[must_use]
    pub const fn from_bits(bits: u128) -> Option<Self> {
        let stamp = bits >> u32::BITS;
        match NonZeroU64::new(stamp as u64) {
            Some(low) if low.get() as u128 == stamp => Some(Self::new(bits as u32 as usize, low)),
            _ => None,
        }
    }

    /// The handle in 64 bits, for user data that has no room for [`to_bits`](Self::to_bits). Never 0.
    ///
    /// [`Pool::handle_from_u64`](crate::Pool::handle_from_u64) finds the handle while its life lasts.
    /// A stale or foreign number finds nothing, but for a chance of about 1 in 2³², or 2²⁸ if it is from
    /// another run. With a [`stable_id`](crate::Policy::stable_id), the number is the same on every
    /// run, target and release, and every pool with that id accepts it.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{Policy, Pool};
    ///
    /// let mut names: Pool<String> = Pool::new("names", Policy::new())?;
    /// let name = names.spawn()?;
    /// assert_eq!(names.handle_from_u64(name.to_u64()), Some(name));
    /// names.release(name);
    /// assert_eq!(names.handle_from_u64(name.to_u64()), None);
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    #[must_use]
    pub const fn to_u64(self) -> u64 {
        // No pool has a slot this high, and a higher one could wrap around to 0.
        const NO_SLOT: u32 = Policy::MAX_LIMIT as u32;
        let slot = if self.slot < NO_SLOT {
            self.slot
        } else {
            NO_SLOT
        };
        ((stamp::shortened(self.stamp()) as u64) << u32::BITS) + slot as u64 + 1
    }

    /// The slot in a number from [`to_u64`](Self::to_u64).
    pub(crate) const fn slot_in_u64(number: u64) -> usize {
        (number as u32).wrapping_sub(1) as usize
    }
}

impl<T> Default for PoolHandle<T> {
    #[inline]
    fn default() -> Self {
        Self::new(u32::MAX as usize, stamp::NOTHING)
    }
}

key_traits! {
    /// The same calls on a pool give handles that sort the same way on every run.
    PoolHandle by stamp, slot
}

impl<T> fmt::Debug for PoolHandle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slot = self.slot;
        match stamp::stable_parts(self.stamp()) {
            Some((id, life)) => write!(f, "PoolHandle({slot}@{id}:{life})"),
            None if *self == Self::default() => f.write_str("PoolHandle(none)"),
            None => write!(f, "PoolHandle({slot}@{:x})", self.stamp()),
        }
    }
}
