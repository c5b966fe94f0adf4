//! The pools that people write by hand.

use std::mem;

use super::stores::Store;
use crate::objects::Object;

/// The pool of the textbooks: objects are reset in place, and a stack lists the free slots.
///
/// It has no cap, accepts another pool's keys, and reuses an object whose set-up panicked.
pub struct Textbook<T> {
    /// Each object after its generation, which is odd while it is live.
    slots: Vec<(u32, T)>,
    free: Vec<u32>,
}

impl<T: Object> Store<T> for Textbook<T> {
    /// A slot and its generation.
    type Key = (u32, u32);

    fn with_capacity(capacity: usize) -> Self {
        Self {
            slots: (0..capacity).map(|_| (0, T::default())).collect(),
            free: (0..capacity as u32).rev().collect(),
        }
    }

    #[inline]
    fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    #[inline]
    fn spawn(&mut self, id: u32, life: u16) -> Self::Key {
        let slot = self.free.pop().expect("the pool has room");
        let (generation, object) = &mut self.slots[slot as usize];
        *generation = generation.wrapping_add(1);
        object.fill(id, life);
        (slot, *generation)
    }

    #[inline]
    fn release(&mut self, (slot, wanted): Self::Key) {
        let entry = self.slots.get_mut(slot as usize);
        if let Some((generation, object)) = entry.filter(|entry| entry.0 == wanted) {
            *generation = generation.wrapping_add(1);
            object.reset();
            self.free.push(slot);
        }
    }

    #[inline]
    fn get(&self, (slot, wanted): Self::Key) -> Option<&T> {
        let (generation, object) = self.slots.get(slot as usize)?;
        (*generation == wanted).then_some(object)
    }

    #[inline]
    fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        for (slot, (generation, object)) in self.slots.iter_mut().enumerate() {
            if *generation % 2 == 1 && !keep(object) {
                *generation = generation.wrapping_add(1);
                object.reset();
                self.free.push(slot as u32);
            }
        }
    }

    #[inline]
    fn values(&self) -> impl Iterator<Item = &T> {
        let live = self.slots.iter().filter(|entry| entry.0 % 2 == 1);
        live.map(|(_, object)| object)
    }
}

/// A slot map, and a list of the objects removed from it, kept for their buffers.
pub struct WithSpares<M, T> {
    live: M,
    spares: Vec<T>,
}

macro_rules! with_spares {
    ($($map:ident),*) => {$(
        impl<T: Object> Store<T> for WithSpares<slotmap::$map<slotmap::DefaultKey, T>, T> {
            type Key = slotmap::DefaultKey;

            fn with_capacity(capacity: usize) -> Self {
                Self {
                    live: slotmap::$map::with_capacity(capacity),
                    spares: Vec::with_capacity(capacity),
                }
            }

            #[inline]
            fn len(&self) -> usize {
                self.live.len()
            }

            #[inline]
            fn spawn(&mut self, id: u32, life: u16) -> Self::Key {
                let mut object = self.spares.pop().unwrap_or_default();
                object.reset();
                object.fill(id, life);
                self.live.insert(object)
            }

            #[inline]
            fn release(&mut self, key: Self::Key) {
                if let Some(object) = self.live.remove(key) {
                    self.spares.push(object);
                }
            }

            #[inline]
            fn get(&self, key: Self::Key) -> Option<&T> {
                self.live.get(key)
            }

            #[inline]
            fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
                self.live.retain(|_, object| {
                    let lives_on = keep(object);
                    if !lives_on {
                        self.spares.push(mem::take(object));
                    }
                    lives_on
                });
            }

            #[inline]
            fn values(&self) -> impl Iterator<Item = &T> {
                self.live.values()
            }
        }
    )*};
}

with_spares!(SlotMap, DenseSlotMap);
