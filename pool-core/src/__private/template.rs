//! `#[reset(template)]`.

use alloc::rc::Rc;
use alloc::sync::Arc;
use core::cell::{Cell, OnceCell, RefCell};

use super::Probe;

#[diagnostic::on_unimplemented(
    message = "`#[reset(template)]` needs `{Self}` to implement `Clone` and `Default`",
    label = "this type lacks one or both",
    note = "the field is cloned from the pool's template, and takes its default when there is none"
)]
pub trait TemplateRule {
    fn reset(&mut self);
    fn reset_from(&mut self, template: &Self);
}

#[diagnostic::do_not_recommend]
impl<T: Clone + Default> TemplateRule for T {
    #[inline]
    fn reset(&mut self) {
        self.clone_from(&T::default());
    }

    #[inline]
    fn reset_from(&mut self, template: &Self) {
        self.clone_from(template);
    }
}

/// A lock or a cell, which can be changed through a shared pointer.
pub trait Mutable {}

impl<T: ?Sized> Mutable for Cell<T> {}
impl<T: ?Sized> Mutable for RefCell<T> {}
impl<T> Mutable for OnceCell<T> {}
#[cfg(feature = "std")]
impl<T: ?Sized> Mutable for std::sync::Mutex<T> {}
#[cfg(feature = "std")]
impl<T: ?Sized> Mutable for std::sync::RwLock<T> {}
#[cfg(feature = "std")]
impl<T> Mutable for std::sync::OnceLock<T> {}

/// A type whose clones all lead to one value that any of them can change.
pub trait SharesState {}

impl<T: Mutable + ?Sized> SharesState for Rc<T> {}
impl<T: Mutable + ?Sized> SharesState for Arc<T> {}
impl<T: SharesState> SharesState for Option<T> {}

#[diagnostic::on_unimplemented(
    message = "`#[reset(template)]` would share one `{Self}` between all lives",
    label = "a clone of this leads to whatever the last life changed",
    note = "to give each life its own, write `#[reset]` for the default, or `#[reset(VALUE)]` with a value that builds it",
    note = "to share it on purpose, write `#[keep]`"
)]
pub trait SharesNothing {}

impl<T: SharesState> Probe<T> {
    /// No type meets the bound, so a call is an error in its trait's words.
    pub fn forbid_sharing()
    where
        T: SharesNothing,
    {
    }
}
