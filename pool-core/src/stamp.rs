//! The numbers that tell lives apart. Each life gets a stamp, which is all that tells a good handle
//! from a stale, foreign or made-up one.
//!
//! ```text
//! ordinary:  0 │ a block that no other pool has (47 bits) │ count in the block (16 bits)
//! stable:    1 │ the pool's id (16 bits) │ the life's number, from 1 (47 bits)
//! ```
//!
//! A stable stamp depends only on the calls that were made on the pool, and `restore` rewinds it.
//!
//! Ordinary blocks come from one counter, which each process starts at random within a **lap** of 2²⁸
//! blocks. A loaded life keeps its stamp, and the pool's next lives must be later than all those of
//! the save. So the pool takes a fresh block, and adds as many whole laps as pass the save. The
//! block's place in its lap is still the pool's alone, and a load never moves the counter, so a
//! damaged number harms no other pool.
//!
//! Between restores a pool's stamps rise, in the order of their [`rank`].

use core::num::NonZeroU64;
use core::sync::atomic::Ordering::Relaxed;

use crate::atomics::AtomicWord;

/// Stamps are drawn in blocks, so that pools on different threads rarely touch the shared counter.
pub(crate) const BLOCK: u64 = 1 << 16;
const LAP: u64 = BLOCK << 28;

const STABLE: NonZeroU64 = NonZeroU64::new(1 << 63).unwrap();
pub(crate) const LIFE_BITS: u32 = 47;

/// No life of a stable pool has this number or a higher one.
pub(crate) const LIFE_LIMIT: u64 = (1 << LIFE_BITS) - (1 << 32);

/// The default handle's stamp. It lies in block 0, which is never drawn.
pub(crate) const NOTHING: NonZeroU64 = NonZeroU64::MIN;

/// The stamp with the highest [`rank`].
pub(crate) const LATEST: NonZeroU64 = NonZeroU64::new(STABLE.get() - 1).unwrap();

/// The first stamp of a block that nobody else has, at or above the ordinary stamp `floor`.
#[cold]
pub(crate) fn unique(floor: u64) -> NonZeroU64 {
    static DRAWN: AtomicWord = AtomicWord::new(0);

    let drawn = DRAWN.fetch_update(Relaxed, Relaxed, |drawn| drawn.checked_add(1));
    let first = drawn.ok().and_then(|drawn| {
        #[allow(clippy::useless_conversion, reason = "the counter may be narrower")]
        let fresh = (u64::from(drawn) + random_start() + 1).checked_mul(BLOCK)?;
        NonZeroU64::new(fresh + floor.saturating_sub(fresh).next_multiple_of(LAP))
    });
    first
        .filter(|&first| first < STABLE)
        .expect("this pool or process has used up its handles")
}

/// A block within the first lap. A dynamic library's copy of this crate has one of its own.
#[cfg(feature = "std")]
fn random_start() -> u64 {
    use std::hash::{BuildHasher, RandomState};

    static START: std::sync::OnceLock<u64> = std::sync::OnceLock::new();
    *START.get_or_init(|| RandomState::new().hash_one(()) % (LAP / BLOCK))
}

#[cfg(not(feature = "std"))]
const fn random_start() -> u64 {
    0
}

/// Orders lives from oldest to newest. A pool with no id has stable stamps only from a save, so
/// those come first.
#[inline]
pub(crate) const fn rank(stamp: u64) -> u64 {
    stamp ^ STABLE.get()
}

/// The stamp of a stable pool's life, which is at most [`LIFE_LIMIT`].
pub(crate) fn stable(id: u16, life: u64) -> NonZeroU64 {
    STABLE | u64::from(id) << LIFE_BITS | life
}

/// The id and the life's number in a stable stamp.
pub(crate) fn stable_parts(stamp: NonZeroU64) -> Option<(u16, u64)> {
    let bits = stamp.get().checked_sub(STABLE.get())?;
    Some(((bits >> LIFE_BITS) as u16, bits % (1 << LIFE_BITS)))
}

/// The stamp in 32 bits. Users store it, so it must never change.
///
/// Stamps that share their high half never collide. The high half is scrambled, by MurmurHash3's
/// finaliser, so that others collide only by chance.
pub(crate) const fn shortened(stamp: NonZeroU64) -> u32 {
    let mut high = (stamp.get() >> u32::BITS) as u32;
    high = (high ^ (high >> 16)).wrapping_mul(0x85eb_ca6b);
    high = (high ^ (high >> 13)).wrapping_mul(0xc2b2_ae35);
    (high ^ (high >> 16)).wrapping_add(stamp.get() as u32)
}

/// One pool's supply of stamps.
pub(crate) struct Stamper {
    /// A multiple of `BLOCK` when the block is used up.
    next: u64,
    /// The number before the pool's first stamp, which tells it from other pools.
    identity: NonZeroU64,
    /// What `next` was after the last jump, or when a walk last began.
    start: u64,
    /// What [`walk_limit`](Self::walk_limit) was at that moment.
    earlier_limit: u64,
    /// [`unique`], as linked where the pool was made. A hot-reloaded library has a count of its own.
    next_block: fn(u64) -> NonZeroU64,
}

impl Stamper {
    pub(crate) fn new(stable_id: Option<u16>) -> Self {
        let identity = stable_id.map_or_else(|| unique(0), |id| stable(id, 0));
        Self {
            next: identity.get() + 1,
            identity,
            start: 0,
            earlier_limit: 0,
            next_block: unique,
        }
    }

    pub(crate) const fn identity(&self) -> NonZeroU64 {
        self.identity
    }

    /// Whether the next stamp can be used without a [`refill`](Self::refill).
    #[inline(always)]
    pub(crate) const fn has_next(&self) -> bool {
        self.next % BLOCK != 0
    }

    #[inline(always)]
    pub(crate) const fn draw(&mut self) -> NonZeroU64 {
        let stamp = NonZeroU64::new(self.next).expect("stamps do not wrap around");
        self.next += 1;
        stamp
    }

    /// Makes the next stamp good for one use, which must follow.
    #[inline]
    pub(crate) fn refill(&mut self) {
        if self.has_next() {
            return;
        }
        match self.stable_count() {
            Some((id, lives)) => assert!(
                lives + 1 < LIFE_LIMIT,
                "stable id {id} has used up its handles"
            ),
            None => self.next = (self.next_block)(self.next).get(),
        }
    }

    /// A stable pool's id, and how many lives it has begun.
    pub(crate) fn stable_count(&self) -> Option<(u16, u64)> {
        stable_parts(self.identity).map(|(id, _)| (id, self.next - self.identity.get() - 1))
    }

    /// Every stamp that has been drawn or loaded since the last jump is below this.
    pub(crate) const fn next(&self) -> u64 {
        self.next
    }

    /// Takes a stable pool back, or forward, to when it had begun `lives`.
    pub(crate) fn rewind(&mut self, id: u16, lives: u64) {
        self.jump(stable(id, lives + 1).get());
    }

    /// Has any other pool go on in a fresh block, at or above `floor`.
    pub(crate) fn restart_above(&mut self, floor: u64) {
        self.jump(floor.next_multiple_of(BLOCK));
    }

    fn jump(&mut self, next: u64) {
        self.earlier_limit = self.walk_limit();
        (self.next, self.start) = (next, next);
    }

    /// Starts to tell old stamps from new ones. Walks nest, so it returns the outer one's limit.
    pub(crate) fn begin_walk(&mut self) -> u64 {
        let outer = self.walk_limit();
        (self.start, self.earlier_limit) = (self.next, rank(self.next));
        outer
    }

    /// No stamp whose rank is below this has been drawn since the walk began. Outside a walk it is 0.
    #[inline]
    pub(crate) fn walk_limit(&self) -> u64 {
        let has_drawn = self.next != self.start;
        self.earlier_limit.min(if has_drawn {
            rank(self.start)
        } else {
            u64::MAX
        })
    }

    /// What was drawn during this walk is new to the `outer` one too.
    pub(crate) fn end_walk(&mut self, outer: u64) {
        self.earlier_limit = self.earlier_limit.min(outer);
    }
}

/// The traits of a key that holds a stamp. Derives would ask the same traits of `T`.
macro_rules! key_traits {
    ($(#[$order:meta])* $key:ident by stamp $(, $field:ident)*) => {
        impl<T> Clone for $key<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $key<T> {}

        impl<T> PartialEq for $key<T> {
            fn eq(&self, other: &Self) -> bool {
                (self.stamp, $(self.$field),*) == (other.stamp, $(other.$field),*)
            }
        }

        impl<T> Eq for $key<T> {}

        impl<T> PartialOrd for $key<T> {
            fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }

        $(#[$order])*
        impl<T> Ord for $key<T> {
            fn cmp(&self, other: &Self) -> core::cmp::Ordering {
                let rank = |key: &Self| $crate::stamp::rank({ key.stamp }.get());
                (rank(self), $(self.$field),*).cmp(&(rank(other), $(other.$field),*))
            }
        }

        impl<T> core::hash::Hash for $key<T> {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                core::hash::Hash::hash(&{ self.stamp }, state);
            }
        }
    };
}
pub(crate) use key_traits;
