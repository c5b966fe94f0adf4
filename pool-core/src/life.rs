//! The steps of an object's life that every kind of pool takes alike.

use alloc::boxed::Box;
use core::mem;

use crate::Poolable;

/// The factory of a pool that may cross threads.
pub(crate) type SyncFactory<T> = dyn Fn() -> T + Send + Sync;

/// The factory of a pool that stays on one thread.
pub(crate) type LocalFactory<T> = dyn Fn() -> T;

/// Where a pool's objects come from.
pub(crate) enum Source<T, F: ?Sized = SyncFactory<T>> {
    // Function pointers, because a boxed closure would demand `T: 'static`.
    Default(fn() -> T),
    CloneOfTemplate(fn(&T) -> T),
    Factory(Box<F>),
}

impl<T: Poolable, F: Fn() -> T + ?Sized> Source<T, F> {
    /// The extra object that serves as the template, if `T` needs one and was given none.
    pub(crate) fn stand_in_template(&self) -> Option<Box<T>> {
        T::USES_TEMPLATE.then(|| Box::new(self.make(None)))
    }

    /// A new object, not yet reset.
    pub(crate) fn make(&self, template: Option<&T>) -> T {
        match self {
            Self::Default(default) => default(),
            Self::CloneOfTemplate(clone) => clone(template.expect("this source has a template")),
            Self::Factory(factory) => factory(),
        }
    }
}

#[inline]
pub(crate) fn reset<T: Poolable>(object: &mut T, template: Option<&T>) {
    match template {
        Some(template) if T::USES_TEMPLATE => object.reset_from(template),
        _ => object.reset(),
    }
}

/// Ends a life, leaving the object ready to be parked.
#[inline]
pub(crate) fn end<T: Poolable>(object: &mut T, template: Option<&T>) {
    object.on_despawn();
    reset(object, template);
}

/// Runs user code, and `recover` only if that panics. It costs nothing otherwise.
#[inline(always)]
pub(crate) fn guarded<R>(user_code: impl FnOnce() -> R, recover: impl FnMut()) -> R {
    struct OnUnwind<F: FnMut()>(F);
    impl<F: FnMut()> Drop for OnUnwind<F> {
        #[inline(always)]
        fn drop(&mut self) {
            (self.0)();
        }
    }

    let guard = OnUnwind(recover);
    let result = user_code();
    mem::forget(guard);
    result
}
