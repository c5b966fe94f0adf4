//! Refuses a `clear` that belongs to what the field derefs to, and so misses the rest of the field.
//!
//! No bound can say where a method comes from, so the derive asks rustc's own lookup, in
//! [`CheckClears`]. It calls `clear` on a `&mut` and on a `&` of the field, with [`StopsLookup`] in scope.
//! That trait's `clear` is the next candidate after the type's own, and comes before any `Deref`.
//! So if both calls give [`NotFound`], the type has no `clear` of its own.

use alloc::boxed::Box;
use core::ffi::CStr;
use core::ops::Deref;

use super::Mutable;

/// Nothing implements this, so it holds only where it is assumed. Without it, rustc would offer
/// `StopsLookup` as the fix for any missing `clear` in the user's crate.
pub trait InCheck {}

pub trait CheckClears {
    /// It cannot be called, and its parameter keeps it from being compiled to machine code.
    fn check<Unused>(&mut self)
    where
        for<'a> &'a (): InCheck;
}

/// A probe, as in `plain.rs`, that looks through one `Box` or `&mut`, which have no other fields.
pub struct Unbox<'a, T: ?Sized>(pub &'a mut T);

impl<'a, T: ?Sized> Unbox<'a, Box<T>> {
    pub fn __unbox(self) -> Unbox<'a, T> {
        Unbox(self.0)
    }
}

impl<'a, T: ?Sized> Unbox<'a, &mut T> {
    pub fn __unbox(self) -> Unbox<'a, T> {
        Unbox(self.0)
    }
}

impl<'a, T: Deref + ?Sized> Unbox<'a, T> {
    pub fn __if_it_derefs(self) -> &'a mut T {
        self.0
    }
}

/// Stands in for a field that does not deref, so that its `clear` is not looked up again.
pub struct NoDeref;

impl NoDeref {
    pub fn clear(&self) {}
}

pub struct NotFound;

pub trait StopsLookup {
    fn clear(&self) -> NotFound {
        NotFound
    }
}

impl<T: ?Sized> StopsLookup for &T where for<'a> &'a (): InCheck {}
impl<T: ?Sized> StopsLookup for &mut T where for<'a> &'a (): InCheck {}

/// The results of the two calls, and the field.
pub struct Lookups<'a, Unique, Shared, T: ?Sized>(pub Unique, pub Shared, pub &'a T);

impl<T: ?Sized> Lookups<'_, NotFound, NotFound, T> {
    pub fn __forbid_deref(self)
    where
        T: ClearsAllOfIt,
    {
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `clear` of its own",
    label = "a `clear` of what it derefs to would leave its other fields to the next life",
    note = "if it is your own type, give it a `clear` that resets every field, or derive `Poolable` on it and write `#[reset(nested)]`",
    note = "if what it derefs to is all that it holds, clear that in a function, as in `#[reset(with = |field| field.clear())]`"
)]
pub trait ClearsAllOfIt {}

// rustc has reported that there is no `clear` at any depth, and once is enough.
#[diagnostic::do_not_recommend]
impl<T: Deref<Target: HasNoClear> + ?Sized> ClearsAllOfIt for T {}

pub trait HasNoClear {}

impl<T: Mutable + ?Sized> HasNoClear for T {}
impl HasNoClear for str {}
impl HasNoClear for CStr {}
impl<T> HasNoClear for [T] {}

/// What the probes do for every other type.
pub trait ClearsItself: Sized {
    fn __unbox(self) -> Self {
        self
    }

    fn __if_it_derefs(self) -> &'static mut NoDeref {
        unreachable!("`CheckClears::check` cannot be called")
    }

    fn __forbid_deref(self) {}
}

impl<T> ClearsItself for T {}
