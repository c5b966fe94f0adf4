//! A shared pool's description, from which both the constructors and statics start.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::fmt;
use std::sync::OnceLock;

use super::SharedPool;
use super::store::Store;
use crate::life::Source;
use crate::{Error, Policy, Poolable};

/// The arguments of one of [`SharedPool`]'s constructors.
pub struct Unbuilt<T> {
    name: Arc<str>,
    policy: Policy,
    source: Source<T>,
    template: Option<Box<T>>,
}

impl<T> Unbuilt<T> {
    /// See [`SharedPool::new`].
    pub fn new(name: &str, policy: Policy) -> Self
    where
        T: Poolable + Default,
    {
        Self::with_source(name, policy, Source::Default(T::default), None)
    }

    /// See [`SharedPool::from_template`].
    pub fn from_template(name: &str, policy: Policy, template: T) -> Self
    where
        T: Poolable + Clone,
    {
        let source = Source::CloneOfTemplate(T::clone);
        Self::with_source(name, policy, source, Some(Box::new(template)))
    }

    /// See [`SharedPool::from_fn`].
    pub fn from_fn(
        name: &str,
        policy: Policy,
        factory: impl Fn() -> T + Send + Sync + 'static,
    ) -> Self
    where
        T: Poolable,
    {
        Self::with_source(name, policy, Source::Factory(Box::new(factory)), None)
    }

    fn with_source(
        name: &str,
        policy: Policy,
        source: Source<T>,
        template: Option<Box<T>>,
    ) -> Self {
        Self {
            name: name.into(),
            policy,
            source,
            template,
        }
    }

    /// A pool whose `prewarm` places are all vacant.
    pub(super) fn into_empty_pool(self) -> Result<SharedPool<T>, Error> {
        if let Err(reason) = self.policy.check_shared() {
            return Err(Error::invalid_policy(&self.name, &reason));
        }
        let places = self.policy.get_prewarm();
        Ok(SharedPool {
            store: Store::new(places).ok_or_else(|| Error::out_of_memory(&self.name, places))?,
            name: self.name,
            policy: self.policy,
            source: self.source,
            template: self.template.map_or_else(OnceLock::new, OnceLock::from),
        })
    }

    pub(super) fn build(self) -> Result<SharedPool<T>, Error>
    where
        T: Poolable,
    {
        let pool = self.into_empty_pool()?;
        pool.prewarm()?;
        Ok(pool)
    }
}

impl<T> fmt::Debug for Unbuilt<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unbuilt")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
