//! The constructors.

use alloc::boxed::Box;
use core::any::type_name;

use super::Pool;
use super::slots::Slots;
use crate::blueprint::Blueprint;
use crate::error::or_panic;
use crate::{Error, Policy, Poolable};

/// # Creating a pool
///
/// Each constructor builds `prewarm` objects. It fails if the [`Policy`] is bad, the allocator
/// refuses the storage, or the rules would [lose a starting value](Error::InvalidTemplate).
impl<T> Pool<T> {
    /// A pool of `T::default()` objects.
    ///
    /// If `T` [uses a template](Poolable::USES_TEMPLATE), one extra object is built to serve as it.
    pub fn new(name: &str, policy: Policy) -> Result<Self, Error>
    where
        T: Poolable + Default,
    {
        Self::build(name, policy, Blueprint::from_default())
    }

    /// A pool of clones of `template`, which is also where `#[reset(template)]` fields get their
    /// values. The template itself is never reset, counted or handed out.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{Policy, Pool, Poolable};
    ///
    /// #[derive(Clone, Poolable)]
    /// struct Enemy {
    ///     #[reset(template)]
    ///     health: u32,
    /// }
    ///
    /// let mut ogres = Pool::from_template("ogres", Policy::new(), Enemy { health: 90 })?;
    /// let wounded = ogres.spawn_with(|ogre| ogre.health = 1)?;
    /// ogres.release(wounded);
    /// let ogre = ogres.spawn()?;
    /// assert_eq!(ogres[ogre].health, 90);
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    pub fn from_template(name: &str, policy: Policy, template: T) -> Result<Self, Error>
    where
        T: Poolable + Clone,
    {
        Self::build(name, policy, Blueprint::from_template(Box::new(template)))
    }

    /// A pool of objects made by `factory`. Each is reset before its first life, so only kept
    /// fields, `template` fields and allocations carry over from the factory.
    ///
    /// If `T` [uses a template](Poolable::USES_TEMPLATE), one extra object is built to serve as it.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{Policy, Pool};
    ///
    /// let mut lines = Pool::from_fn("lines", Policy::new(), || String::with_capacity(80))?;
    /// let line = lines.spawn()?;
    /// assert!(lines[line].capacity() >= 80);
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    pub fn from_fn(
        name: &str,
        policy: Policy,
        factory: impl Fn() -> T + Send + Sync + 'static,
    ) -> Result<Self, Error>
    where
        T: Poolable,
    {
        Self::build(name, policy, Blueprint::from_factory(Box::new(factory)))
    }

    pub(crate) fn build(name: &str, policy: Policy, blueprint: Blueprint<T>) -> Result<Self, Error>
    where
        T: Poolable,
    {
        if let Err(reason) = policy.check() {
            return Err(Error::invalid_policy(name, &reason));
        }
        let name = name.into();
        let refused = || Error::out_of_memory(&name, policy.get_prewarm());
        let mut pool = Self {
            slots: Slots::new(policy).ok_or_else(refused)?,
            name,
            policy,
            blueprint: blueprint.with_stand_in(),
            end_lives: Self::end_last_lives,
            refused: 0,
            recycled: 0,
            growths: 0,
            built: 0,
        };
        pool.blueprint.check(&pool.name, None)?;
        pool.reserve(policy.get_prewarm())?;
        Ok(pool)
    }
}

/// A pool of `T::default()` objects with the default [`Policy`], named after `T`.
///
/// # Panics
///
/// Where [`new`](Pool::new) would fail.
impl<T: Poolable + Default> Default for Pool<T> {
    #[track_caller]
    fn default() -> Self {
        or_panic(Self::new(type_name::<T>(), Policy::new()))
    }
}
