//! The free slots, in the order that spawns get them, and the bitmap of the others.
//!
//! ```text
//! stack:  [ settled slots │ recent slots │ scratch ]
//!         0            settled          top      listed
//! ```
//!
//! A free slot that is not in the stack is *unlisted*. When the stack is empty, the bitmap's zeros
//! are exactly those, and spawns get them lowest first. So to sort the free slots is to empty the stack.

#![expect(unsafe_code)]

#[cfg(feature = "_check-invariants")]
mod check;
mod save;
mod stack;

use self::stack::Stack;
use super::bitset::{BitSet, WORD, bit, ones};
use super::boxed_atomic::BoxedAtomic;
use super::column::Column;

/// The most slots that are recent. It bounds the cost of settling, and what a walk looks at in vain.
const MAX_RECENT: usize = 256;

/// Slots are staged in batches that double between these sizes, so few are staged for nothing.
const FIRST_BATCH: usize = 8;
const LARGEST_BATCH: usize = MAX_RECENT / 2;

/// A slot is high if it lies this far above 1.25 times the number of lives. Replays depend on it, so
/// it is the same on every target.
const SPARSE_MARGIN: usize = 64;

pub(super) struct FreeList {
    stack: Stack,
    settled: usize,
    /// The stack's level at that length.
    settled_level: usize,
    /// How many slots are live or in the stack.
    listed: usize,
    /// One past the highest of those.
    used: usize,
    /// No word of the bitmap before this one has an unlisted slot.
    first_unlisted: usize,
    /// The live slots and the recent ones.
    occupied: BitSet,

    /// A spawn takes the fast path while the stack is above this level: `settled_level`, or `MAX`
    /// if none may.
    floor: usize,
    /// A release takes the fast path while the stack is below this level: that of
    /// `settled + MAX_RECENT`, or 0 if none may. `release_later` lowers it through `&self`.
    ceiling: BoxedAtomic,
    next_batch: usize,
    /// Never below the size of `occupied`, so only staging can raise it.
    peak: usize,
}

/// The fast paths.
impl FreeList {
    /// Unless it has `fast_paths`, `can_pop` and `try_push` are always false. `None` if the allocator
    /// refuses.
    pub(super) fn new(fast_paths: bool) -> Option<Self> {
        let stack = Stack::new();
        let (floor, ceiling) = match fast_paths {
            true => (stack.level_at(0), stack.level_at(MAX_RECENT)),
            false => (usize::MAX, 0),
        };
        Some(Self {
            settled: 0,
            settled_level: stack.level(),
            stack,
            listed: 0,
            used: 0,
            first_unlisted: 0,
            occupied: BitSet::default(),
            floor,
            ceiling: BoxedAtomic::new(ceiling)?,
            next_batch: FIRST_BATCH,
            peak: 0,
        })
    }

    #[inline]
    const fn top(&self) -> usize {
        self.stack.len()
    }

    #[inline]
    pub(super) const fn in_use(&self) -> usize {
        self.listed - self.top()
    }

    /// Whether a spawn may take the fast path. If so, the top slot is recent.
    #[inline(always)]
    pub(super) const fn can_pop(&self) -> bool {
        self.stack.level() > self.floor
    }

    /// The top slot, if it is recent.
    #[inline(always)]
    pub(super) fn next_recent(&self) -> Option<usize> {
        // SAFETY: a stack with a recent slot is not empty.
        (!self.is_settled()).then(|| unsafe { self.stack.peek() })
    }

    /// Makes the top slot live.
    ///
    /// # Safety
    ///
    /// It is recent.
    #[inline(always)]
    pub(super) unsafe fn pop(&mut self) -> usize {
        debug_assert!(!self.is_settled());
        // SAFETY: the stack is not empty, and has an entry for each of the `listed` slots.
        unsafe { self.stack.pop() }
    }

    /// What [`pop`](Self::pop) gave, if nothing has changed since.
    pub(super) fn last_popped(&mut self) -> usize {
        let top = self.top();
        self.stack.entries()[top] as usize
    }

    /// Frees a slot if the fast path can, and tells whether it did.
    ///
    /// # Safety
    ///
    /// `slot` was live, and is not in the stack.
    #[inline(always)]
    pub(super) unsafe fn try_push(&mut self, slot: usize) -> bool {
        let fits = self.stack.level() < *self.ceiling.get_mut();
        if fits {
            // SAFETY: the caller promises it.
            unsafe { self.push_recent(slot) };
        }
        fits
    }

    /// Frees a slot.
    ///
    /// # Safety
    ///
    /// As for [`try_push`](Self::try_push).
    #[inline(always)]
    pub(super) unsafe fn push(&mut self, slot: usize) {
        // SAFETY: the caller promises it.
        unsafe { self.push_recent(slot) };
        if self.top() > self.settled + MAX_RECENT {
            self.settle_recent();
        }
    }

    /// # Safety
    ///
    /// As for [`try_push`](Self::try_push).
    #[inline(always)]
    unsafe fn push_recent(&mut self, slot: usize) {
        debug_assert!(self.top() < self.listed && self.occupied.contains(slot));
        // SAFETY: the stack lacks at least one of the `listed` slots, and has an entry for each.
        unsafe { self.stack.push(slot) };
    }
}

/// Staging and settling.
impl FreeList {
    /// Makes sure that the top of the stack is recent. One of the `capacity` slots must be free.
    #[inline]
    pub(super) fn stage(&mut self, capacity: usize) {
        if self.top() == 0 && self.listed >= self.peak.max(self.used) {
            self.stage_new_peak(capacity);
        } else if self.is_settled() {
            self.stage_batch(capacity);
        }
    }

    /// What `stage_batch` would do, in fewer steps. A pool's first burst does this for every spawn.
    #[inline]
    fn stage_new_peak(&mut self, capacity: usize) {
        let slot = self.used;
        assert!(slot < capacity, "a slot is free");
        self.stack.entries()[0] = slot as u32;
        self.occupied.insert(slot);
        self.stack.set_len(1);
        [self.listed, self.used, self.peak] = [slot + 1; 3];
    }

    fn stage_batch(&mut self, capacity: usize) {
        // Spawns on the fast path do not update `peak`, so only a batch of one may exceed it.
        let in_use = self.in_use();
        self.peak = self.peak.max(in_use + 1);
        let batch = self.next_batch.min(self.peak - in_use);
        self.next_batch = LARGEST_BATCH.min(self.next_batch * 2);

        if self.top() == 0 {
            return self.stage_unlisted(batch.min(capacity - in_use));
        }
        let first = self.top().saturating_sub(batch);
        // SAFETY: the stack's slots are below `used`, which the bitmap covers.
        unsafe { self.occupied.insert_all(&self.stack.slots()[first..]) };
        self.set_settled(first);
    }

    /// Fills the empty stack with the lowest `count` free slots, the lowest on top.
    fn stage_unlisted(&mut self, count: usize) {
        let mut entries = self.stack.entries()[..count].iter_mut().rev();
        loop {
            self.first_unlisted = self.occupied.next_word_with_gap(self.first_unlisted);
            let (index, mut staged) = (self.first_unlisted, 0);
            for (offset, entry) in ones(!self.occupied.word(index)).zip(&mut entries) {
                *entry = (index * WORD + offset) as u32;
                staged |= bit(offset);
            }
            self.occupied.insert_word(index, staged);
            if entries.len() == 0 {
                break;
            }
        }
        self.stack.set_len(count);
        self.listed += count;
        self.used = self.used.max(self.stack()[0] as usize + 1);
    }

    /// Whether the bitmap holds only live slots.
    #[inline]
    pub(super) const fn is_settled(&self) -> bool {
        self.stack.level() == self.settled_level
    }

    #[inline]
    pub(super) fn settle(&mut self) {
        if !self.is_settled() {
            self.settle_recent();
        }
    }

    #[cold]
    #[inline(never)]
    fn settle_recent(&mut self) {
        for &slot in &self.stack.slots()[self.settled..] {
            // SAFETY: the recent slots are in the bitmap.
            unsafe { self.occupied.remove_unchecked(slot as usize) };
        }
        self.set_settled(self.top());
        self.next_batch = FIRST_BATCH;
    }

    #[inline]
    fn set_settled(&mut self, settled: usize) {
        (self.settled, self.settled_level) = (settled, self.stack.level_at(settled));
        if self.floor != usize::MAX {
            self.set_fast_spawns(true);
        }
        if *self.ceiling.get_mut() != 0 {
            self.allow_fast_releases();
        }
    }

    /// Lets spawns take the fast path, or stops them.
    #[inline]
    pub(super) const fn set_fast_spawns(&mut self, allowed: bool) {
        self.floor = if allowed {
            self.settled_level
        } else {
            usize::MAX
        };
    }

    #[inline]
    pub(super) fn allow_fast_releases(&mut self) {
        *self.ceiling.get_mut() = self.stack.level_at(self.settled + MAX_RECENT);
    }

    #[inline]
    pub(super) fn stop_fast_releases(&self) {
        self.ceiling.clear();
    }
}

/// Working on many slots.
impl FreeList {
    #[inline]
    pub(super) const fn occupied(&self) -> &BitSet {
        &self.occupied
    }

    pub(super) const fn peak(&self) -> usize {
        self.peak
    }

    /// One past the highest slot that is live or in the stack.
    pub(super) const fn used(&self) -> usize {
        self.used
    }

    /// The stack, bottom first.
    #[inline]
    pub(super) fn stack(&self) -> &[u32] {
        self.stack.slots()
    }

    /// The bitmap, and the space above the stack, which has an entry for each live slot.
    #[inline]
    pub(super) fn scratch(&mut self) -> (&mut BitSet, &mut [u32]) {
        let above = self.top()..self.listed;
        (&mut self.occupied, &mut self.stack.entries()[above])
    }

    /// Frees the first `count` slots of the scratch space as settled ones. Nothing may be recent.
    ///
    /// # Safety
    ///
    /// They are different slots that were live, and have been taken out of the bitmap.
    #[inline]
    pub(super) unsafe fn push_scratch(&mut self, count: usize) {
        debug_assert!(self.is_settled());
        self.stack.set_len(self.top() + count);
        self.set_settled(self.top());
    }

    /// Follows `count` releases in slot order, so that spawns fill the low slots first. That keeps
    /// walks dense, and leaves the high slots to `trim`.
    pub(super) fn finish_sweep(&mut self, count: usize) {
        let (first, lives) = (self.top() - count, self.in_use() + count);
        let highest = self.stack()[first..].last();
        // After a burst, the stack alone would hand out the same high slots for ever.
        if highest.is_some_and(|&slot| slot as usize > lives + lives / 4 + SPARSE_MARGIN) {
            return self.sort();
        }
        if first < self.settled {
            self.settle();
        }
        self.stack.entries()[first..first + count].reverse();
    }

    /// Has the next spawns get the lowest free slots. Costs a step for each word of the summary, and
    /// the spawns one for each full word that they pass.
    pub(super) fn sort(&mut self) {
        self.settle();
        (self.listed, self.used) = (self.in_use(), self.occupied.end());
        self.first_unlisted = 0;
        self.stack.set_len(0);
        self.set_settled(0);
    }

    /// After they are resized, call [`follow_stack`](Self::follow_stack).
    pub(super) fn columns(&mut self) -> [&mut dyn Column; 2] {
        [&mut self.stack, &mut self.occupied]
    }

    /// Moves the bounds of the fast paths to where the stack now is.
    pub(super) fn follow_stack(&mut self) {
        self.set_settled(self.settled);
    }
}
