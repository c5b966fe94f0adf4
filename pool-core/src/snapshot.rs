//! A pool's lives as plain data. `pool/slots/snapshot.rs` fills and reads it.

use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::num::NonZeroU64;

use crate::PoolHandle;
use crate::pool::Order;

/// The lives of a [`Pool`](crate::Pool) at one moment, for a save file or for rollback.
///
/// It holds the live objects, whole, with their handles, their spawn order, their `release_later`
/// marks, and whatever decides the next spawns. The policy, the source, the counters and the parked
/// objects stay with the pool. Dropping a snapshot runs no hook.
///
/// The default snapshot restores any pool to as new.
///
/// With the `serde` feature, a snapshot of a pool that has a [`stable_id`](crate::Policy::stable_id)
/// can be stored, and every later release opens it. Two runs that make the same calls on such a pool
/// get equal snapshots. `Hash` follows the target's word size, so to compare across targets, hash
/// the serialised bytes.
///
/// # Example
///
/// ```
/// use pool_core::{Policy, Pool};
///
/// let mut names: Pool<String> = Pool::new("names", Policy::new())?;
/// let orc = names.spawn_with(|name| name.push_str("orc"))?;
/// let saved = names.snapshot();
///
/// names.release(orc);
/// let troll = names.spawn()?;
///
/// names.restore(&saved)?;
/// assert_eq!(names[orc], "orc");
/// assert!(!names.contains(troll));
/// # Ok::<(), pool_core::Error>(())
/// ```
pub struct Snapshot<T> {
    pub(crate) slots: SavedSlots,
    /// The live objects in slot order, then spare ones that are kept for their buffers.
    pub(crate) objects: Vec<T>,
    /// The stamps give the spawn order too, but only by sorting.
    pub(crate) order: Option<Order>,
}

/// Each slot that has been used either has a stamp or is in `free` once.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct SavedSlots {
    pub(crate) origin: Origin,
    /// By slot, and 0 for a free one.
    pub(crate) stamps: Vec<u64>,
    /// The next spawn gets the last.
    pub(crate) free: Vec<u32>,
    /// Live slots, in rising order.
    pub(crate) pending_release: Vec<u32>,
}

/// Which pools a snapshot suits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    /// It is empty, and suits all.
    #[default]
    Any,
    /// The pool with this identity.
    Pool(NonZeroU64),
    /// The pools with this id. It was taken after `lives` spawns.
    Stable { id: u16, lives: u64 },
    /// None. A panic left it half written, and restoring it as empty would lose every object.
    Interrupted,
}

impl Origin {
    pub(crate) const INTERRUPTED: &str =
        "a panic in `Clone` interrupted the snapshot while it was written; take it again";
}

impl<T> Snapshot<T> {
    /// The number of live objects.
    #[must_use]
    pub fn len(&self) -> usize {
        self.slots.stamps.len() - self.slots.free.len()
    }

    /// Whether no object is live.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each live object with its handle, in slot order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (PoolHandle<T>, &T)> + Clone {
        let stamps = self.slots.stamps.iter().enumerate();
        let mut handles = stamps
            .filter_map(|(slot, &stamp)| Some(PoolHandle::new(slot, NonZeroU64::new(stamp)?)));
        let objects = self.live_objects().iter();
        objects.map(move |object| (handles.next().expect("each has a stamp"), object))
    }

    pub(crate) fn live_objects(&self) -> &[T] {
        &self.objects[..self.len()]
    }

    /// Empties the snapshot but keeps its buffers. It suits no pool until it is given an origin.
    pub(crate) fn interrupt(&mut self) {
        self.slots.origin = Origin::Interrupted;
        self.slots.stamps.clear();
        self.slots.free.clear();
        self.slots.pending_release.clear();
    }
}

impl<T> Default for Snapshot<T> {
    fn default() -> Self {
        Self {
            slots: SavedSlots::default(),
            objects: Vec::new(),
            order: None,
        }
    }
}

/// `clone_from` reuses the buffers, as `snapshot_into` does.
impl<T: Clone> Clone for Snapshot<T> {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        clone.clone_from(self);
        clone
    }

    fn clone_from(&mut self, source: &Self) {
        self.interrupt();
        let objects = source.live_objects();
        let (reused, added) = objects.split_at(objects.len().min(self.objects.len()));
        self.objects[..reused.len()].clone_from_slice(reused);
        self.objects.extend_from_slice(added);
        self.order.clone_from(&source.order);

        let (slots, source) = (&mut self.slots, &source.slots);
        slots.stamps.clone_from(&source.stamps);
        slots.free.clone_from(&source.free);
        slots.pending_release.clone_from(&source.pending_release);
        slots.origin = source.origin;
    }
}

impl<T: PartialEq> PartialEq for Snapshot<T> {
    fn eq(&self, other: &Self) -> bool {
        self.slots == other.slots && self.live_objects() == other.live_objects()
    }
}

impl<T: Eq> Eq for Snapshot<T> {}

impl<T: Hash> Hash for Snapshot<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.slots.hash(state);
        self.live_objects().hash(state);
    }
}

/// Shows all that `==` compares.
impl<T: fmt::Debug> fmt::Debug for Snapshot<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("origin", &self.slots.origin)
            .field("live", &Vec::from_iter(self.iter()))
            .field("free", &self.slots.free)
            .field("pending_release", &self.slots.pending_release)
            .finish()
    }
}
