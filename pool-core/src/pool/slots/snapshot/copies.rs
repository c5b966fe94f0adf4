//! A snapshot's copies of the objects.
//!
//! There is a copy for each slot that has ever been live when this snapshot was written. A copy
//! stays with its slot, so a life finds the buffers that it had the last time. While the slot is
//! free, its copy has no stamp and is a *spare*. When a life ends, the parked object is cloned over its
//! copy, so a spare holds nothing of that life. A reset would run the life's rules a second time.
//!
//! ```text
//! the pool's slots:   0 live │ 1 free  │ 2 live │ 3 free │ 4 free │ 5 live
//! entries:            life   │ spare   │ life   │                 │ life
//! runs:               └─────────── 0..3 ────────┘                 └ 5..6 ┘
//! ```
//!
//! The entries are packed, so a sparse pool has a small snapshot. The runs say which slots they
//! belong to, and within a run, copying is a plain walk over two arrays. The runs merge as the snapshot
//! is reused.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use crate::PoolHandle;
use crate::copying::IntoSnapshot;
use crate::pool::slots::cells::Stamp;

pub(super) struct Copies<T> {
    /// In slot order.
    entries: Vec<(Stamp, T)>,
    runs: Vec<Run>,
    /// Empty. New runs are written here while the old ones are read.
    next_runs: Vec<Run>,
    /// The entries from this slot on are no lives, whatever their stamps.
    end: usize,
    /// No entry from this slot on has a stamp. It is above `end` only after a panic.
    stamped: usize,
    /// How many entries are lives.
    len: usize,
}

/// Consecutive slots that have entries.
#[derive(Clone, Copy)]
struct Run {
    first_slot: u32,
    first_entry: u32,
    len: u32,
}

impl Run {
    #[inline]
    fn slots(self) -> Range<usize> {
        self.first_slot as usize..(self.first_slot + self.len) as usize
    }

    #[inline]
    fn entries(self) -> Range<usize> {
        self.first_entry as usize..(self.first_entry + self.len) as usize
    }
}

/// The parts of `runs` that lie below the slot `end`.
#[inline]
fn below(runs: &[Run], end: usize) -> impl DoubleEndedIterator<Item = Run> + Clone {
    let count = runs.partition_point(|run| run.slots().start < end);
    runs[..count].iter().map(move |&run| Run {
        len: run.len.min(end as u32 - run.first_slot),
        ..run
    })
}

/// Records that the next entry belongs to `slot`, which is above all the others.
fn append(runs: &mut Vec<Run>, slot: usize) {
    match runs.last_mut() {
        Some(last) if last.slots().end == slot => last.len += 1,
        last => {
            let first_entry = last.map_or(0, |last| last.first_entry + last.len);
            runs.push(Run {
                first_slot: slot as u32,
                first_entry,
                len: 1,
            });
        }
    }
}

impl<T> Copies<T> {
    pub(super) const fn new() -> Self {
        Self {
            entries: Vec::new(),
            runs: Vec::new(),
            next_runs: Vec::new(),
            end: 0,
            stamped: 0,
            len: 0,
        }
    }

    /// Takes `lives` that are in slot order.
    pub(super) fn from_lives(lives: impl Iterator<Item = (PoolHandle<T>, T)>) -> Self {
        let mut runs = Vec::new();
        let entries = Vec::from_iter(lives.map(|(handle, object)| {
            append(&mut runs, handle.slot());
            (Stamp::of(handle), object)
        }));
        let end = runs.last().map_or(0, |last| last.slots().end);
        Self {
            end,
            stamped: end,
            len: entries.len(),
            entries,
            runs,
            next_runs: Vec::new(),
        }
    }

    pub(super) fn into_lives(self) -> impl Iterator<Item = (PoolHandle<T>, T)> {
        let slots = self.runs.into_iter().flat_map(Run::slots);
        let entries = slots.zip(self.entries);
        let lives =
            entries.filter_map(|(slot, (stamp, object))| Some((stamp.handle(slot)?, object)));
        lives.take(self.len)
    }

    pub(super) const fn len(&self) -> usize {
        self.len
    }

    /// The slots of each run, with their entries. Those that have a stamp are the lives.
    #[inline]
    pub(super) fn runs(
        &self,
    ) -> impl DoubleEndedIterator<Item = (Range<usize>, &[(Stamp, T)])> + Clone {
        below(&self.runs, self.end).map(|run| (run.slots(), &self.entries[run.entries()]))
    }

    /// The lives, in slot order.
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = (PoolHandle<T>, &T)> + Clone {
        let entries = self.runs().flat_map(|(slots, entries)| slots.zip(entries));
        entries.filter_map(|(slot, (stamp, object))| Some((stamp.handle(slot)?, object)))
    }

    /// The life or spare in `slot`. O(log runs).
    pub(super) fn get(&self, slot: usize) -> Option<(Stamp, &T)> {
        let passed = self.runs.partition_point(|run| run.slots().end <= slot);
        let run = self.runs.get(passed)?;
        let (stamp, object) = &self.entries[run.entries()][slot.checked_sub(run.slots().start)?];
        (slot < self.end || !stamp.is_live()).then_some((*stamp, object))
    }

    /// Drops the entries from `slot` on, when there is no life.
    #[inline]
    pub(super) fn truncate(&mut self, slot: usize) {
        if self.runs.last().is_some_and(|last| last.slots().end > slot) {
            let last = below(&self.runs, slot).next_back();
            self.runs.retain(|run| run.slots().end < slot);
            self.runs
                .extend(last.filter(|last| last.slots().end == slot));
            self.entries
                .truncate(last.map_or(0, |last| last.entries().end));
        }
    }

    /// Leaves no life, until the next [`overwrite`](Self::overwrite).
    pub(super) const fn clear(&mut self) {
        (self.end, self.len) = (0, 0);
    }
}

impl<T: Clone> Copies<T> {
    /// Becomes a copy of `lives`, which are in slot order and below `used`. `in_slots` has an item
    /// for each slot of the range: its life, or else a clean object if there is one. If a clone panics, no
    /// life is left.
    #[inline]
    pub(super) fn overwrite<'a, I: Iterator<Item = Option<(Stamp, &'a T)>>>(
        &mut self,
        lives: impl ExactSizeIterator<Item = (PoolHandle<T>, &'a T)>,
        used: usize,
        in_slots: impl Fn(Range<usize>) -> I,
    ) where
        T: 'a,
    {
        let _copying = IntoSnapshot::begin();
        self.clear();
        let (len, mut missing, mut has_leftover) = (lives.len(), lives.len(), false);
        self.stamped = self.stamped.max(used);
        for run in below(&self.runs, self.stamped) {
            let entries = &mut self.entries[run.entries()];
            // These are counted, and not the lives, which saves each life an instruction.
            let mut free = 0;
            for (entry, source) in entries.iter_mut().zip(in_slots(run.slots())) {
                match source {
                    Some((stamp, object)) if stamp.is_live() => {
                        entry.0 = stamp;
                        entry.1.clone_from(object);
                    }
                    _ if !entry.0.is_live() => free += 1,
                    Some((_, clean)) => {
                        entry.1.clone_from(clean);
                        entry.0.set(0);
                        free += 1;
                    }
                    None => (has_leftover, free) = (true, free + 1),
                }
            }
            missing -= entries.len() - free;
        }
        if missing > 0 || has_leftover {
            // Enough for the free slots too, unless they are most of the pool.
            let capacity = used.min(len.saturating_mul(2));
            self.rebuild(lives, capacity.max(self.entries.len() + missing));
        }
        (self.end, self.stamped, self.len) = (used, used, len);
    }

    /// Reserves `capacity` entries, clones each of the `lives` whose slot has none, and drops every
    /// other entry that has a stamp. If a clone panics, no entry is left.
    ///
    /// The entries go round a queue once, which puts the new ones in place with no second buffer.
    #[cold]
    fn rebuild<'a>(&mut self, lives: impl Iterator<Item = (PoolHandle<T>, &'a T)>, capacity: usize)
    where
        T: 'a,
    {
        let mut old_slots = self.runs.drain(..).flat_map(Run::slots).peekable();
        let mut queue = VecDeque::from(mem::take(&mut self.entries));
        let mut runs = mem::take(&mut self.next_runs);
        queue.reserve(capacity - queue.len());
        runs.reserve(capacity / 2 + 1);

        let mut lives = lives.peekable();
        loop {
            let next_life = lives.peek().map(|(handle, _)| handle.slot());
            let is_due = |&slot: &usize| next_life.is_none_or(|next| slot <= next);
            if let Some(slot) = old_slots.next_if(is_due) {
                let has_life = lives.next_if(|(handle, _)| handle.slot() == slot).is_some();
                if has_life || !queue[0].0.is_live() {
                    queue.rotate_left(1);
                    append(&mut runs, slot);
                } else {
                    queue.pop_front();
                }
            } else if let Some((handle, object)) = lives.next() {
                queue.push_back((Stamp::of(handle), object.clone()));
                append(&mut runs, handle.slot());
            } else {
                break;
            }
        }
        drop(old_slots);

        self.entries = queue.into();
        self.next_runs = mem::replace(&mut self.runs, runs);
        self.next_runs.reserve(capacity / 2 + 1);
    }
}
