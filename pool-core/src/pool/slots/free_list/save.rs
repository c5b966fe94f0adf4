//! The free list as a snapshot has it: a bitmap of the lives, and the free slots in the order that
//! spawns get them. That is the same whichever of them were recent, settled or unlisted.

use alloc::vec::Vec;

use super::FreeList;
use crate::pool::slots::bitset::{Bits, WORD, bit, bits_below, ones};

impl FreeList {
    /// Writes the words of a bitmap of the live slots to `live`, and lists the free slots in `free`.
    /// Spawns get the last of those first, and after them the slots above all that are in either.
    pub(in crate::pool::slots) fn save(&self, live: &mut Vec<Bits>, free: &mut Vec<u32>) {
        // How many of the highest slots were staged depends on the pool's past, so they are left out.
        let has_gaps = self.listed < self.used;
        let from_bottom = self.stack().iter().zip((0..self.used).rev());
        let is_highest = |&(&slot, high): &(&u32, usize)| !has_gaps && slot as usize == high;
        let left_out = from_bottom.take_while(is_highest).count();
        let (stack, used) = (&self.stack()[left_out..], self.used - left_out);
        let (settled, recent) = stack.split_at(self.settled.saturating_sub(left_out));

        let flip = |words: &mut [Bits], slots: &[u32]| {
            for slot in slots.iter().map(|&slot| slot as usize) {
                words[slot / WORD] ^= bit(slot);
            }
        };
        let occupied = |index| self.occupied.word(index) & bits_below(index, used);
        live.clear();
        live.extend((0..used.div_ceil(WORD)).map(occupied));
        free.clear();
        // Enough for every slot, so that a later frame with more free ones allocates nothing.
        free.reserve(used);
        if has_gaps {
            // With the settled slots in it, the bitmap's zeros are the unlisted ones.
            flip(live, settled);
            for (index, listed) in live.iter().enumerate().rev() {
                let unlisted = ones(!listed & bits_below(index, used)).rev();
                free.extend(unlisted.map(|offset| (index * WORD + offset) as u32));
            }
            flip(live, settled);
        }
        flip(live, recent);
        free.extend_from_slice(stack);
    }

    /// Starts afresh with what [`save`](Self::save) wrote, without the free slots from `used` up.
    ///
    /// # Safety
    ///
    /// The `used` slots exist. Each is in `live` and has a stamp, or is in `free` once and has none.
    /// No later slot has one, or is in `live`.
    pub(in crate::pool::slots) unsafe fn load(
        &mut self,
        used: usize,
        live: impl Iterator<Item = Bits>,
        free: &[u32],
    ) {
        self.occupied.clear();
        (self.listed, self.used, self.first_unlisted) = (used, used, used / WORD);
        let mut top = used;
        for (index, bits) in live.enumerate().filter(|&(_, bits)| bits != 0) {
            self.occupied.insert_word(index, bits);
            top -= bits.count_ones() as usize;
        }
        self.stack.set_len(top);
        let stack = &mut self.stack.entries()[..top];
        if stack.len() == free.len() {
            stack.copy_from_slice(free);
        } else {
            let kept = free.iter().filter(|&&slot| (slot as usize) < used);
            stack
                .iter_mut()
                .zip(kept)
                .for_each(|(to, from)| *to = *from);
        }
        self.set_settled(self.top());
        self.peak = self.peak.max(self.in_use());
    }
}
