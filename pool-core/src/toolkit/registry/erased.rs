//! A pool whose object type is hidden.

use core::any::{Any, type_name};

use crate::{Policy, Pool, Poolable, Stats};

/// What can be done to a pool without knowing what it holds.
pub(super) trait ErasedPool: Any + Send + Sync {
    fn name(&self) -> &str;
    fn object_type(&self) -> &'static str;
    fn policy(&self) -> Policy;
    fn stats(&self) -> Stats;
    fn flush(&mut self) -> usize;
    fn release_all(&mut self);
}

impl<T: Poolable + Send + Sync + 'static> ErasedPool for Pool<T> {
    fn name(&self) -> &str {
        Pool::name(self)
    }

    fn object_type(&self) -> &'static str {
        type_name::<T>()
    }

    fn policy(&self) -> Policy {
        Pool::policy(self)
    }

    fn stats(&self) -> Stats {
        Pool::stats(self)
    }

    fn flush(&mut self) -> usize {
        Pool::flush(self)
    }

    fn release_all(&mut self) {
        Pool::release_all(self);
    }
}

impl dyn ErasedPool {
    pub(super) fn downcast_ref<T: 'static>(&self) -> Option<&Pool<T>> {
        (self as &dyn Any).downcast_ref()
    }

    pub(super) fn downcast_mut<T: 'static>(&mut self) -> Option<&mut Pool<T>> {
        (self as &mut dyn Any).downcast_mut()
    }
}
