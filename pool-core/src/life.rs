//! The steps of an object's life that every kind of pool takes alike.
//!
//! An object whose set-up or hook panics is spoilt, and will be dropped. It is reset first, while the
//! panic unwinds, so that a rule which wipes a secret runs however a life ends.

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
    guarded_on(object, T::on_despawn, |it| reset_spoilt(it, template));
    reset(object, template);
}

/// The last reset of an object that a panic has spoilt.
#[cold]
#[inline(never)]
pub(crate) fn reset_spoilt<T: Poolable>(object: &mut T, template: Option<&T>) {
    while_unwinding(|| reset(object, template));
}

/// Whether this thread is panicking. Only `std` can tell.
#[inline]
pub(crate) fn is_unwinding() -> bool {
    #[cfg(feature = "std")]
    return std::thread::panicking();
    #[cfg(not(feature = "std"))]
    false
}

/// Runs user code during a panic. With `std` a second one is caught, or it would abort the process.
pub(crate) fn while_unwinding(user_code: impl FnOnce()) {
    #[cfg(feature = "std")]
    let _ = std::panic::catch_unwind(core::panic::AssertUnwindSafe(user_code));
    #[cfg(not(feature = "std"))]
    user_code();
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
