//! Saving the lives, and going back to them.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;

use super::Pool;
use super::sites::Site;
use crate::poolable::load::{Cloned, Restored};
use crate::restorable::Restorable;
use crate::{Error, Poolable, Snapshot};

/// # Saving and rolling back
///
/// Each call costs O(slots in use or once used), and runs no hook. Once warm, `snapshot_into` and
/// `restore` allocate only if `T`'s reset or `Clone` does: `#[poolable(clone)]` writes a `clone_from`
/// that reuses buffers, and `#[derive(Clone)]` does not. Restoring a deserialised snapshot may also
/// clone one object.
///
/// Parked objects are not saved, so what they keep can make two peers disagree. The manual lists
/// [all that can desync](crate::manual::saving#what-can-desync).
///
/// To load a save with its hooks, or to restore several pools as one, use
/// [`Restorable`](trait@Restorable).
impl<T: Clone> Pool<T> {
    /// A copy of the live objects, and of all that decides what the pool does next.
    #[must_use]
    pub fn snapshot(&self) -> Snapshot<T> {
        let mut snapshot = Snapshot::default();
        self.snapshot_into(&mut snapshot);
        snapshot
    }

    /// Like [`snapshot`](Self::snapshot), but reuses the buffers of an older one.
    ///
    /// If `T` needs dropping, a snapshot has a copy for each slot that it has seen live, so each life
    /// gets the buffers that it had there before. When a life has ended, the parked object is cloned
    /// over its copy, so only buffers and kept fields remain. Plain data is written afresh.
    ///
    /// A snapshot is warm once it has seen every slot live, and the most lives at once. Taking one runs
    /// no rule, except on a container's copied elements without `std`.
    ///
    /// If a clone panics, `snapshot` is left empty, and no pool accepts it until it is written again.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot<T>) {
        self.slots.save(snapshot);
    }

    /// Goes back to `snapshot`. The handles that were live then are live again, and all others are
    /// dead. The same calls now give the same slots and order as they did the first time. An object
    /// that is no longer live is reset, a parked one keeps what it kept, and the pool grows if it must.
    ///
    /// If the snapshot was deserialised, the fields that serde skips are left as in a parked object, also
    /// inside `nested` fields. In a load with hooks, a skipped `nested` field gets `on_spawn`. A
    /// container's element, another variant, a world's `#[restore(clone)]` field and what a hand-written
    /// `Poolable` holds get what serde gives.
    ///
    /// A handle that was made after the snapshot stays dead for good, unless the pool has a
    /// [`stable_id`](crate::Policy::stable_id). Then it is issued again, perhaps to another object,
    /// so roll back or clear whatever holds it.
    ///
    /// If a clone or reset panics, the pool is left empty and usable.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSnapshot`] if the snapshot [does not suit this pool](crate::manual::saving#what-a-stable_id-gives-up),
    /// or has a live slot at or above `max`, and [`Error::OutOfMemory`]. The pool is then as it was.
    #[cfg_attr(feature = "spawn-sites", track_caller)]
    pub fn restore(&mut self, snapshot: &Snapshot<T>) -> Result<(), Error>
    where
        T: Poolable,
    {
        self.prepare_restore(snapshot)?;
        let (used, site) = (self.slots_for(snapshot), Site::caller());
        let reset = |object: &mut T| self.blueprint.reset(object);
        if T::__HAS_SKIPPED && snapshot.is_deserialised() {
            let mut spare = None;
            let load = |object: &mut T, is_live, saved: &T| {
                if is_live {
                    reset(object);
                }
                copy_unless_skipped(object, saved, &mut spare);
            };
            self.slots.restore(snapshot, used, site, false, load, reset);
        } else {
            let copy = |object: &mut T, _, saved: &T| object.clone_from(saved);
            self.slots
                .restore(snapshot, used, site, !T::__KEEPS_STATE, copy, reset);
        }
        Ok(())
    }

    /// A save from a larger pool may list free slots that this one cannot have.
    fn slots_for(&self, snapshot: &Snapshot<T>) -> usize {
        snapshot.used().min(self.max())
    }

    fn check_fit(&self, snapshot: &Snapshot<T>) -> Result<(), String> {
        snapshot.check_origin(self.slots.stamper())?;
        let max = self.max();
        match snapshot.iter().next_back().map(|(handle, _)| handle.slot()) {
            Some(highest) if highest >= max => Err(format!(
                "the snapshot has a live object in slot {highest}, and `max` is {max}; raise `max` \
                 to at least {}",
                highest + 1,
            )),
            _ => Ok(()),
        }
    }
}

/// Copies `saved` into `object`, whose skipped fields wait in `spare` meanwhile.
fn copy_unless_skipped<T: Poolable + Clone>(object: &mut T, saved: &T, spare: &mut Option<Box<T>>) {
    // Fields are swapped only between equal variants, so the spare must have those of `saved`.
    if let Some(spare) = spare {
        T::clone_from(spare, saved);
    }
    let spare = spare.get_or_insert_with(|| Box::new(saved.clone()));
    object.__swap_skipped(spare);
    object.clone_from(saved);
    object.__swap_skipped(spare);
}

#[diagnostic::do_not_recommend]
impl<T: Poolable + Clone> Restorable for Pool<T> {
    type Snapshot = Snapshot<T>;

    fn snapshot(&self) -> Snapshot<T> {
        Self::snapshot(self)
    }

    fn snapshot_into(&self, snapshot: &mut Snapshot<T>) {
        Self::snapshot_into(self, snapshot);
    }

    fn prepare_restore(&mut self, snapshot: &Snapshot<T>) -> Result<(), Error> {
        self.check_fit(snapshot)
            .map_err(|reason| Error::invalid_snapshot(&self.name, reason))?;
        self.build_up_to(self.slots_for(snapshot))
    }

    fn restore(&mut self, snapshot: &Snapshot<T>) -> Result<(), Error> {
        Self::restore(self, snapshot)
    }

    fn restore_with_hooks(&mut self, snapshot: &Snapshot<T>) -> Result<(), Error> {
        self.prepare_restore(snapshot)?;
        self.release_all();
        Self::restore(self, snapshot)?;
        let begin = match snapshot.is_deserialised() {
            true => T::__begin_loaded::<Restored>,
            false => T::__begin_loaded::<Cloned>,
        };
        self.slots
            .begin_restored(begin, |object| self.blueprint.reset_spoilt(object));
        Ok(())
    }
}
