//! Growing and shrinking.

use super::Slots;
use super::column;

impl<T> Slots<T> {
    /// Allocates at least `needed` slots and at most `max`, or returns `false`.
    ///
    /// The allocation doubles, so that small steps are O(1) amortised. If the allocator refuses that, the
    /// surplus is halved until it fits. After a refusal only `needed` is asked for, so a spawn that
    /// is refused again costs one request, and the first after memory returns succeeds.
    pub(in crate::pool) fn allocate(&mut self, needed: usize, max: usize) -> bool {
        if needed <= self.allocated {
            return true;
        }
        let doubled = self.allocated.saturating_mul(2).clamp(needed, max);
        let mut surplus = if self.allocation_failed {
            0
        } else {
            doubled - needed
        };
        loop {
            self.allocation_failed = !self.resize(needed + surplus);
            if !self.allocation_failed || surplus == 0 {
                return !self.allocation_failed;
            }
            surplus /= 2;
        }
    }

    /// Adds a parked object, in a slot that is already allocated.
    #[expect(unsafe_code)]
    pub(in crate::pool) fn push(&mut self, build: impl FnOnce() -> T) {
        assert!(self.capacity() < self.allocated, "a slot is allocated");
        // SAFETY: the cells were last resized to `allocated`.
        unsafe { self.cells.push(build) };
    }

    /// Has the next spawns fill the lowest slots first.
    pub(in crate::pool) fn sort_free(&mut self) {
        self.table.free.sort();
    }

    /// Removes the slots above the highest live one, down to a capacity of `floor`, and gives their
    /// objects to `take`, highest first. Spoilt ones are dropped.
    pub(in crate::pool) fn trim(&mut self, floor: usize, mut take: impl FnMut(T)) {
        self.table.free.sort();
        let capacity = self.table.free.used().max(floor);
        for slot in (capacity..self.capacity()).rev() {
            if self.table.spoilt.contains(slot) {
                self.table.spoilt.remove(slot);
                self.cells.pop(&mut drop);
            } else {
                self.cells.pop(&mut take);
            }
        }
        if self.capacity() < self.allocated {
            #[cfg(feature = "rayon")]
            self.rejected.clear();
            // If the allocator refuses the smaller blocks, the larger ones still serve.
            self.resize(self.capacity());
        }
    }

    fn resize(&mut self, allocated: usize) -> bool {
        let [stack, occupied] = self.table.free.columns();
        // The largest first, since it is the likeliest to be refused.
        let columns: column::Columns<'_, '_> = &mut [
            &mut self.cells,
            &mut self.table.order,
            #[cfg(feature = "spawn-sites")]
            self.table.sites.column(),
            stack,
            occupied,
            &mut self.table.pending_release,
            &mut self.table.spoilt,
            #[cfg(feature = "rayon")]
            &mut self.rejected,
        ];
        let granted = column::resize_all(columns, allocated).is_ok();
        if granted {
            self.allocated = allocated;
            self.table.free.follow_stack();
        }
        granted
    }
}
