//! How a pool's objects are built and reset: their source, and their template.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::cell::OnceCell;

use crate::poolable::LostValues;
use crate::{Error, Poolable, life};

/// The factory of a pool that may cross threads.
pub(crate) type SyncFactory<T> = dyn Fn() -> T + Send + Sync;

/// The factory of a pool that stays on one thread.
pub(crate) type LocalFactory<T> = dyn Fn() -> T;

/// For a pool that stays on one thread.
pub(crate) type LocalBlueprint<T> = Blueprint<T, LocalFactory<T>>;

/// `F` is the type of the factory, and `C` holds the template. The defaults suit a `Pool`.
#[expect(
    missing_debug_implementations,
    reason = "only generated code holds one"
)]
pub struct Blueprint<T, F: ?Sized = SyncFactory<T>, C = Option<Box<T>>> {
    source: Source<T, F>,
    template: C,
}

impl<T, F: ?Sized> Blueprint<T, F> {
    pub(crate) fn from_default() -> Self
    where
        T: Default,
    {
        Self {
            source: Source::Default(T::default),
            template: None,
        }
    }

    pub(crate) fn from_template(template: Box<T>) -> Self
    where
        T: Clone,
    {
        Self {
            source: Source::CloneOfTemplate(T::clone),
            template: Some(template),
        }
    }

    pub(crate) fn from_factory(factory: Box<F>) -> Self {
        Self {
            source: Source::Factory(factory),
            template: None,
        }
    }

    /// Builds the extra object that serves as the template, if `T` needs one and was given none.
    pub(crate) fn with_stand_in(mut self) -> Self
    where
        T: Poolable,
        F: Fn() -> T,
    {
        self.template = self.template.or_else(|| self.source.stand_in_template());
        self
    }

    /// Leaves that extra object to [`ensure_template`](Blueprint::ensure_template). A declared pool
    /// must exist before its factory first runs, since the factory may use the pool.
    pub(crate) fn with_late_template<C: LateTemplate<T>>(self) -> Blueprint<T, F, C> {
        Blueprint {
            source: self.source,
            template: self.template.map_or_else(C::default, C::from),
        }
    }
}

impl<T: Poolable, F: Fn() -> T + ?Sized, C: Template<T>> Blueprint<T, F, C> {
    /// A new object, to be [`reset`](Self::reset) once it is in its place. Resetting it here would
    /// put one more copy of a large object on the stack.
    pub(crate) fn make(&self) -> T {
        self.source.make(self.template.get())
    }

    /// A new object, reset so that its first life starts like every other. `look` sees it first.
    pub(crate) fn build(&self, look: impl FnOnce(&T)) -> T {
        let mut object = self.make();
        look(&object);
        self.reset(&mut object);
        object
    }

    /// Refuses a starting value that the rules would throw away: in the template, or else in the
    /// pool's `first` object, which has not been reset.
    #[cold]
    pub(crate) fn check(&self, name: &Arc<str>, first: Option<&T>) -> Result<(), Error> {
        let mut lost = LostValues::new();
        if let Some(object) = self.template.get().or(first) {
            T::__find_lost(object, &mut lost);
        }
        lost.reason().map_or(Ok(()), |reason| {
            let name = Arc::clone(name);
            Err(Error::InvalidTemplate { name, reason })
        })
    }

    /// Runs user code, and gives the object its last reset if that panics.
    #[inline(always)]
    pub(crate) fn run_or_reset(&self, object: &mut T, user_code: impl FnOnce(&mut T)) {
        life::guarded_on(object, user_code, |object| self.reset_spoilt(object));
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn reset_spoilt(&self, object: &mut T) {
        life::reset_spoilt(object, self.template_for_reset());
    }

    /// Ends a life, leaving the object ready to be parked.
    #[inline]
    pub(crate) fn end_life(&self, object: &mut T) {
        life::end(object, self.template_for_reset());
    }

    #[inline]
    pub(crate) fn reset(&self, object: &mut T) {
        life::reset(object, self.template_for_reset());
    }

    /// Most types never look, which saves a guard pool an atomic load.
    #[inline]
    fn template_for_reset(&self) -> Option<&T> {
        T::USES_TEMPLATE.then(|| self.template.get()).flatten()
    }

    pub(crate) fn ensure_template(&self)
    where
        C: LateTemplate<T>,
    {
        // Not `get_or_init`, which would run the factory under a lock.
        if self.template.get().is_none() {
            if let Some(template) = self.source.stand_in_template() {
                self.template.set(template);
            }
        }
    }
}

/// Where a pool's objects come from.
enum Source<T, F: ?Sized> {
    // Function pointers, because a boxed closure would demand `T: 'static`.
    Default(fn() -> T),
    CloneOfTemplate(fn(&T) -> T),
    Factory(Box<F>),
}

impl<T: Poolable, F: Fn() -> T + ?Sized> Source<T, F> {
    /// The extra object that serves as the template, if `T` needs one and was given none.
    fn stand_in_template(&self) -> Option<Box<T>> {
        T::USES_TEMPLATE.then(|| Box::new(self.make(None)))
    }

    fn make(&self, template: Option<&T>) -> T {
        match self {
            Self::Default(default) => default(),
            Self::CloneOfTemplate(clone) => clone(template.expect("this source has a template")),
            Self::Factory(factory) => factory(),
        }
    }
}

/// Holds a template, if there is one.
pub trait Template<T> {
    fn get(&self) -> Option<&T>;
}

/// Holds a template that may be made after the pool is in use.
pub(crate) trait LateTemplate<T>: Template<T> + Default + From<Box<T>> {
    /// Keeps the first template that it is given.
    fn set(&self, template: Box<T>);
}

impl<T> Template<T> for Option<Box<T>> {
    #[inline]
    fn get(&self) -> Option<&T> {
        self.as_deref()
    }
}

macro_rules! late_template {
    ($cell:ty) => {
        impl<T> Template<T> for $cell {
            #[inline]
            fn get(&self) -> Option<&T> {
                <$cell>::get(self).map(Box::as_ref)
            }
        }

        impl<T> LateTemplate<T> for $cell {
            fn set(&self, template: Box<T>) {
                drop(<$cell>::set(self, template));
            }
        }
    };
}

late_template!(OnceCell<Box<T>>);
#[cfg(feature = "std")]
late_template!(std::sync::OnceLock<Box<T>>);
