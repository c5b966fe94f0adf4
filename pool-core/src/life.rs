//! The steps of an object's life that every kind of pool takes alike.

use core::mem;

use crate::Poolable;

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
