//! Copying the lives into a snapshot, and back.

#![expect(unsafe_code)]

use alloc::vec::Vec;
use core::{iter, mem};

use super::Slots;
use crate::pool::sites::Site;
use crate::snapshot::{Origin, Snapshot};

impl<T: Clone> Slots<T> {
    pub(in crate::pool) fn save(&self, snapshot: &mut Snapshot<T>) {
        // How many unused slots were staged depends on the pool's past, so they are left out.
        let (stack, used) = (self.table.free.stack(), self.table.free.used());
        let from_bottom = stack.iter().zip((0..used).rev());
        let unused = from_bottom
            .take_while(|&(&slot, high)| slot as usize == high)
            .count();
        let (stack, used) = (&stack[unused..], used - unused);

        // The snapshot stays empty and interrupted until the last clone is made.
        let mut stamps = mem::take(&mut snapshot.slots.stamps);
        snapshot.interrupt();
        stamps.resize(used, 0);
        self.save_lives(&mut stamps, &mut snapshot.objects);

        let saved = &mut snapshot.slots;
        saved.stamps = stamps;
        // As much as each can need, so that a warm snapshot does not allocate later.
        saved.free.reserve(used);
        saved.pending_release.reserve(used);
        saved.free.extend_from_slice(stack);
        saved
            .pending_release
            .extend(self.table.pending_release.iter().map(|slot| slot as u32));
        saved.origin = match self.table.stamper.stable_count() {
            Some((id, lives)) => Origin::Stable { id, lives },
            None => Origin::Pool(self.table.stamper.identity()),
        };
        match &self.table.order {
            Some(order) => snapshot
                .order
                .get_or_insert_default()
                .copy_from(order, used),
            None => snapshot.order = None,
        }
    }

    fn save_lives(&self, stamps: &mut [u64], objects: &mut Vec<T>) {
        let reused = objects.len();
        if let Some(missing) = self.in_use().checked_sub(reused).filter(|&count| count > 0) {
            objects.reserve(missing);
            let live = self.cells.iter().filter(|(stamp, _)| stamp.is_live());
            objects.extend(
                live.skip(reused)
                    .take(missing)
                    .map(|(_, object)| object.clone()),
            );
        }
        let mut copies = objects[..reused].iter_mut();
        for (saved, (stamp, object)) in stamps.iter_mut().zip(self.cells.iter()) {
            *saved = stamp.get();
            if stamp.is_live() {
                if let Some(copy) = copies.next() {
                    copy.clone_from(object);
                }
            }
        }
    }

    /// Takes on the first `used` slots of `snapshot`, which has no life above them. Those slots
    /// exist, and no object is spoilt. If a clone or `reset` panics, the pool is left empty.
    pub(in crate::pool) fn restore(
        &mut self,
        snapshot: &Snapshot<T>,
        used: usize,
        site: Site,
        reset: impl FnMut(&mut T),
    ) {
        let saved = &snapshot.slots;
        self.table.pending_release.clear();
        self.restore_lives(snapshot, used, reset);
        self.table.sites.record_below(used, site);
        for &slot in &saved.pending_release {
            self.table.pending_release.insert(slot as usize);
        }
        match saved.origin {
            Origin::Stable { lives, .. } => self.table.stamper.rewind(lives),
            _ => self.table.stamper.rewind(0),
        }
        match (&mut self.table.order, &snapshot.order) {
            (Some(order), Some(saved)) => order.copy_from(saved, used),
            (Some(order), None) => {
                let (occupied, live) = self.table.free.scratch();
                for (entry, slot) in live.iter_mut().zip(occupied.iter()) {
                    *entry = slot as u32;
                }
                live.sort_unstable_by_key(|&slot| saved.stamps[slot as usize]);
                live.iter()
                    .for_each(|&slot| order.push_newest(slot as usize));
            }
            (None, _) => {}
        }
    }

    fn restore_lives(
        &mut self,
        snapshot: &Snapshot<T>,
        used: usize,
        mut reset: impl FnMut(&mut T),
    ) {
        if let Some(order) = &mut self.table.order {
            order.clear();
        }
        let saved = &snapshot.slots;
        let stamps = &saved.stamps[..used];
        let stack = saved
            .free
            .iter()
            .copied()
            .filter(|&slot| (slot as usize) < used);
        let was_used = self.table.free.used();
        assert!(
            used <= self.cells.len(),
            "the pool has grown for the snapshot"
        );

        // From here the stamps and the free list disagree, which the guard mends if it is dropped.
        let guard = EmptyOnUnwind(self);
        let mut objects = snapshot.live_objects().iter();
        let mut cells = guard.0.cells.iter_mut();
        for (&saved, (stamp, object)) in stamps.iter().zip(&mut cells) {
            // While user code has the object its stamp is not 0, so that the guard spoils it.
            if saved != 0 {
                stamp.set(saved);
                object.clone_from(objects.next().expect("each stamp has an object"));
            } else if stamp.is_live() {
                reset(object);
                stamp.set(0);
            }
        }
        for (stamp, object) in cells.take(was_used.saturating_sub(used)) {
            if stamp.is_live() {
                reset(object);
                stamp.set(0);
            }
        }
        let live = snapshot.len() - objects.len();
        // SAFETY: the `used` slots exist, and `live` of them now have stamps, those in `stamps`.
        unsafe { guard.0.table.free.load(stamps, live, stack) };
        mem::forget(guard);
    }
}

/// Spoils every object that has a stamp, and ends its life.
struct EmptyOnUnwind<'a, T>(&'a mut Slots<T>);

impl<T> Drop for EmptyOnUnwind<'_, T> {
    fn drop(&mut self) {
        let Slots { cells, table, .. } = &mut *self.0;
        for (slot, (stamp, _)) in cells.iter_mut().enumerate() {
            if stamp.is_live() {
                stamp.set(0);
                table.spoil(slot);
            }
        }
        // SAFETY: no slot has a stamp.
        unsafe { table.free.load(&[], 0, iter::empty()) };
    }
}
