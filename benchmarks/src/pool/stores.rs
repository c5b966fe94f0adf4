//! `Pool` and its peers behind one trait. Its methods are ordinary functions, as a user's are, so
//! the compiler decides whether to inline each contender.

use pool_core::{Growth, Policy, Pool, PoolHandle};
use slab::Slab;
use slotmap::{DefaultKey, DenseSlotMap, SlotMap};
use thunderdome::Arena;

use crate::objects::Object;

pub trait Store<T: Object>: 'static {
    type Key: Copy;

    /// Whether a key finds nothing once its object has gone.
    const CHECKS_KEYS: bool = true;

    fn with_capacity(capacity: usize) -> Self;
    fn len(&self) -> usize;
    fn spawn(&mut self, id: u32, life: u16) -> Self::Key;
    fn release(&mut self, key: Self::Key);
    fn get(&self, key: Self::Key) -> Option<&T>;
    fn retain(&mut self, keep: impl FnMut(&mut T) -> bool);
    fn values(&self) -> impl Iterator<Item = &T>;

    fn checksum(&self) -> u64 {
        self.values().map(T::checksum).sum()
    }
}

pub fn fixed(size: usize) -> Policy {
    Policy::new().growth(Growth::Fixed).max(size)
}

impl<T: Object> Store<T> for Pool<T> {
    type Key = PoolHandle<T>;

    fn with_capacity(capacity: usize) -> Self {
        Pool::new(T::NAME, fixed(capacity)).expect("the policy is valid")
    }

    #[inline]
    fn len(&self) -> usize {
        self.in_use()
    }

    #[inline]
    fn spawn(&mut self, id: u32, life: u16) -> Self::Key {
        self.spawn_with(|object| object.fill(id, life))
            .expect("the pool has room")
    }

    #[inline]
    fn release(&mut self, key: Self::Key) {
        Pool::release(self, key);
    }

    #[inline]
    fn get(&self, key: Self::Key) -> Option<&T> {
        Pool::get(self, key)
    }

    #[inline]
    fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        Pool::retain(self, |_, object| keep(object));
    }

    #[inline]
    fn values(&self) -> impl Iterator<Item = &T> {
        Pool::values(self)
    }
}

/// The peers spell nearly everything alike.
macro_rules! peer {
    ($store:ty, $key:ty, $remove:ident, $values:expr $(, $constant:item)?) => {
        impl<T: Object> Store<T> for $store {
            type Key = $key;
            $($constant)?

            fn with_capacity(capacity: usize) -> Self {
                <$store>::with_capacity(capacity)
            }

            #[inline]
            fn len(&self) -> usize {
                <$store>::len(self)
            }

            #[inline]
            fn spawn(&mut self, id: u32, life: u16) -> $key {
                self.insert(T::new(id, life))
            }

            #[inline]
            fn release(&mut self, key: $key) {
                self.$remove(key);
            }

            #[inline]
            fn get(&self, key: $key) -> Option<&T> {
                <$store>::get(self, key)
            }

            #[inline]
            fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
                <$store>::retain(self, |_, object| keep(object));
            }

            #[inline]
            fn values(&self) -> impl Iterator<Item = &T> {
                $values(self)
            }
        }
    };
}

peer!(
    Slab<T>,
    usize,
    try_remove,
    |slab| Slab::iter(slab).map(|(_, object)| object),
    const CHECKS_KEYS: bool = false;
);
peer!(SlotMap<DefaultKey, T>, DefaultKey, remove, SlotMap::values);
peer!(DenseSlotMap<DefaultKey, T>, DefaultKey, remove, DenseSlotMap::values);
peer!(Arena<T>, thunderdome::Index, remove, |arena| Arena::iter(
    arena
)
.map(|(_, object)| object));

peer!(
    bitarena::Arena<T>,
    bitarena::Index,
    remove,
    bitarena::Arena::values
);

/// No pool at all. Its keys are bare indices, which any removal invalidates.
impl<T: Object> Store<T> for Vec<T> {
    type Key = usize;

    fn with_capacity(capacity: usize) -> Self {
        Vec::with_capacity(capacity)
    }

    #[inline]
    fn len(&self) -> usize {
        Vec::len(self)
    }

    #[inline]
    fn spawn(&mut self, id: u32, life: u16) -> usize {
        self.push(T::new(id, life));
        Vec::len(self) - 1
    }

    #[inline]
    fn release(&mut self, key: usize) {
        self.swap_remove(key);
    }

    #[inline]
    fn get(&self, key: usize) -> Option<&T> {
        self.as_slice().get(key)
    }

    #[inline]
    fn retain(&mut self, keep: impl FnMut(&mut T) -> bool) {
        self.retain_mut(keep);
    }

    #[inline]
    fn values(&self) -> impl Iterator<Item = &T> {
        self.iter()
    }
}
