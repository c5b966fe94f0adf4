//! sharded-slab's pool. It keeps an object until its key is cleared, so a guard here does that.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::local::LocalSource;
use super::sources::{Buffer, Source, with_room};

pub type Sharded = sharded_slab::Pool<Vec<u8>>;

/// Its borrowed guard, which cannot leave its thread.
impl LocalSource for Sharded {
    fn create(_: usize) -> Self {
        Self::new()
    }

    #[inline]
    fn take(&self) -> impl Buffer {
        let buffer = self.create().expect("the pool has room");
        let _key = Key(self, buffer.key());
        with_room(Guard { buffer, _key })
    }
}

/// Its owned guard, which can.
impl Source for Arc<Sharded> {
    fn with_capacity(_: usize) -> Self {
        Self::new(Sharded::new())
    }

    #[inline]
    fn acquire(&self) -> impl Buffer + Send {
        let buffer = Self::clone(self).create_owned().expect("the pool has room");
        let _key = Key(self, buffer.key());
        with_room(Guard { buffer, _key })
    }
}

/// The fields are dropped in this order.
struct Guard<'a, B> {
    buffer: B,
    _key: Key<'a>,
}

struct Key<'a>(&'a Sharded, usize);

impl Drop for Key<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.clear(self.1);
    }
}

impl<B: Deref> Deref for Guard<'_, B> {
    type Target = B::Target;

    fn deref(&self) -> &B::Target {
        &self.buffer
    }
}

impl<B: DerefMut> DerefMut for Guard<'_, B> {
    fn deref_mut(&mut self) -> &mut B::Target {
        &mut self.buffer
    }
}
