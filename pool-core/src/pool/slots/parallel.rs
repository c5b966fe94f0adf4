//! Walks on rayon's threads.

use rayon::prelude::*;

use super::Slots;
use super::cells::Cells;
use super::free_list::FreeList;
use crate::PoolHandle;

impl<T: Send> Slots<T> {
    pub(in crate::pool) fn par_walk_mut(
        &mut self,
    ) -> impl ParallelIterator<Item = (PoolHandle<T>, &mut T)> {
        lives(&mut self.cells, &self.table.free)
    }

    /// As [`retain`](Self::retain), but `keep` runs in parallel, and before any life ends.
    pub(in crate::pool) fn par_retain(
        &mut self,
        keep: impl Fn(PoolHandle<T>, &mut T) -> bool + Send + Sync,
        finish: impl FnMut(&mut T),
    ) {
        // The last call's verdicts are still there.
        self.rejected.clear();
        let rejected = &self.rejected;
        lives(&mut self.cells, &self.table.free).for_each(|(handle, object)| {
            if !keep(handle, object) {
                rejected.insert_shared(handle.slot());
            }
        });
        self.end_each(|slots| &slots.rejected, |_, _| {}, finish);
    }
}

/// Splits by slot, not by word, so that a few heavy objects spread over the threads too.
fn lives<'a, T: Send>(
    cells: &'a mut Cells<T>,
    free: &FreeList,
) -> impl ParallelIterator<Item = (PoolHandle<T>, &'a mut T)> + use<'a, T> {
    let slots = cells.par_iter_mut().take(free.occupied().end()).enumerate();
    slots.filter_map(|(slot, (stamp, object))| Some((stamp.handle(slot)?, object)))
}
