//! A pool's description, from which the guard pools' constructors and `pool!` start.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::fmt;

use crate::Policy;
use crate::blueprint::{Blueprint, LocalFactory, SyncFactory};

/// The arguments of a pool's constructor. `F` is the type of its factory.
pub struct Unbuilt<T, F: ?Sized> {
    pub(crate) name: Arc<str>,
    pub(crate) policy: Policy,
    pub(crate) blueprint: Blueprint<T, F>,
}

/// For a `Pool` or a `SharedPool`.
pub(crate) type UnbuiltSync<T> = Unbuilt<T, SyncFactory<T>>;

/// For a `LocalPool`.
pub(crate) type UnbuiltLocal<T> = Unbuilt<T, LocalFactory<T>>;

impl<T> UnbuiltSync<T> {
    pub(crate) fn from_fn(
        name: &str,
        policy: Policy,
        factory: impl Fn() -> T + Send + Sync + 'static,
    ) -> Self {
        Self::of(name, policy, Blueprint::from_factory(Box::new(factory)))
    }
}

impl<T> UnbuiltLocal<T> {
    pub(crate) fn from_fn(name: &str, policy: Policy, factory: impl Fn() -> T + 'static) -> Self {
        Self::of(name, policy, Blueprint::from_factory(Box::new(factory)))
    }
}

impl<T, F: ?Sized> Unbuilt<T, F> {
    pub(crate) fn new(name: &str, policy: Policy) -> Self
    where
        T: Default,
    {
        Self::of(name, policy, Blueprint::from_default())
    }

    pub(crate) fn from_template(name: &str, policy: Policy, template: T) -> Self
    where
        T: Clone,
    {
        Self::of(name, policy, Blueprint::from_template(Box::new(template)))
    }

    fn of(name: &str, policy: Policy, blueprint: Blueprint<T, F>) -> Self {
        Self {
            name: name.into(),
            policy,
            blueprint,
        }
    }
}

impl<T, F: ?Sized> fmt::Debug for Unbuilt<T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unbuilt")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
