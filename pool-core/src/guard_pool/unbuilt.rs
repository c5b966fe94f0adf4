//! A guard pool's description, from which both the constructors and `pool!` start.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::fmt;

use super::{Engine, Store};
use crate::blueprint::{Blueprint, LocalFactory, SyncFactory};
use crate::{Error, Policy, Poolable};

/// The arguments of a guard pool's constructor. `F` is the type of its factory.
pub struct Unbuilt<T, F: ?Sized> {
    name: Arc<str>,
    policy: Policy,
    blueprint: Blueprint<T, F>,
}

impl<T> Unbuilt<T, SyncFactory<T>> {
    /// Describes a `SharedPool` of objects made by `factory`.
    pub fn from_fn(
        name: &str,
        policy: Policy,
        factory: impl Fn() -> T + Send + Sync + 'static,
    ) -> Self {
        Self::of(name, policy, Blueprint::from_factory(Box::new(factory)))
    }
}

impl<T> Unbuilt<T, LocalFactory<T>> {
    /// Describes a `LocalPool` of objects made by `factory`.
    pub fn from_fn(name: &str, policy: Policy, factory: impl Fn() -> T + 'static) -> Self {
        Self::of(name, policy, Blueprint::from_factory(Box::new(factory)))
    }
}

impl<T, F: ?Sized> Unbuilt<T, F> {
    /// Describes a pool of `T::default()` objects.
    pub fn new(name: &str, policy: Policy) -> Self
    where
        T: Default,
    {
        Self::of(name, policy, Blueprint::from_default())
    }

    /// Describes a pool of clones of `template`.
    pub fn from_template(name: &str, policy: Policy, template: T) -> Self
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

    /// An engine whose `prewarm` places are all vacant. No user code runs.
    pub(crate) fn into_empty_engine<S: Store<T, Factory = F>>(self) -> Result<Engine<T, S>, Error> {
        let Self { name, policy, .. } = self;
        if let Err(reason) = policy.check_for_guards(S::POOL) {
            return Err(Error::invalid_policy(&name, &reason));
        }
        Ok(Engine {
            store: S::new(policy)
                .ok_or_else(|| Error::out_of_memory(&name, policy.get_prewarm()))?,
            name,
            policy,
            blueprint: self.blueprint.with_late_template(),
        })
    }

    pub(crate) fn build<S: Store<T, Factory = F>>(self) -> Result<Engine<T, S>, Error>
    where
        T: Poolable,
    {
        let engine = self.into_empty_engine()?;
        engine.prewarm()?;
        Ok(engine)
    }
}

impl<T, F: ?Sized> fmt::Debug for Unbuilt<T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unbuilt")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
