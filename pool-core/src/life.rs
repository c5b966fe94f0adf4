//! The steps of an object's life that every kind of pool takes alike.

use core::mem;

use crate::Poolable;

/// Begins a life in a parked object.
#[inline(always)]
pub(crate) fn begin<T: Poolable + ?Sized>(object: &mut T, configure: impl FnOnce(&mut T)) {
    object.before_spawn();
    configure(object);
    object.on_spawn();
}

/// Begins a life in an object that is in no known state, where there is no template.
#[inline]
pub(crate) fn begin_afresh<T: Poolable + ?Sized>(object: &mut T) {
    object.reset();
    begin(object, |_| {});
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
pub(crate) fn guarded<R>(user_code: impl FnOnce() -> R, mut recover: impl FnMut()) -> R {
    guarded_on(&mut (), |()| user_code(), move |()| recover())
}

/// Like [`guarded`], when both need the same `state`.
#[inline(always)]
pub(crate) fn guarded_on<S, R>(
    state: &mut S,
    user_code: impl FnOnce(&mut S) -> R,
    recover: impl FnMut(&mut S),
) -> R {
    struct OnUnwind<'a, S, F: FnMut(&mut S)>(&'a mut S, F);
    impl<S, F: FnMut(&mut S)> Drop for OnUnwind<'_, S, F> {
        #[inline(always)]
        fn drop(&mut self) {
            (self.1)(self.0);
        }
    }

    let guard = OnUnwind(state, recover);
    let result = user_code(guard.0);
    mem::forget(guard);
    result
}
