//! Data that many objects share, and the cache that loads it once.

use alloc::borrow::ToOwned;
use alloc::sync::Arc;
use core::borrow::Borrow;
use core::convert::Infallible;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Deref;
use std::collections::HashMap;

/// A shared, read-only value, such as the model that thousands of trees are drawn with.
///
/// It is one pointer wide and derefs to `V`. Cloning bumps an atomic count and allocates nothing.
/// It compares and hashes by identity, in O(1): equal values made apart are different flyweights.
/// In a pooled object it is what a `#[keep]` field holds. It needs the `std` feature.
///
/// # Example
///
/// ```
/// use pool_core::Flyweight;
///
/// let mesh = Flyweight::new([0.0_f32; 3000]);
/// let shared = mesh.clone();
/// assert_eq!(shared.len(), 3000);
/// assert_eq!(shared, mesh);
/// assert_ne!(shared, Flyweight::new([0.0_f32; 3000]));
/// ```
#[derive(Default)]
pub struct Flyweight<V>(Arc<V>);

impl<V> Flyweight<V> {
    /// Moves `value` to the heap, as a flyweight that belongs to no [`Flyweights`].
    #[must_use]
    pub fn new(value: V) -> Self {
        Self(Arc::new(value))
    }
}

/// What tells living flyweights apart. Not a method, which would shadow those of `V`.
pub(crate) fn address<V>(flyweight: &Flyweight<V>) -> usize {
    Arc::as_ptr(&flyweight.0).addr()
}

impl<V> Clone for Flyweight<V> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<V> Deref for Flyweight<V> {
    type Target = V;

    fn deref(&self) -> &V {
        &self.0
    }
}

impl<V> AsRef<V> for Flyweight<V> {
    fn as_ref(&self) -> &V {
        self
    }
}

impl<V> PartialEq for Flyweight<V> {
    fn eq(&self, other: &Self) -> bool {
        address(self) == address(other)
    }
}

impl<V> Eq for Flyweight<V> {}

impl<V> Hash for Flyweight<V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        address(self).hash(state);
    }
}

impl<V: fmt::Debug> fmt::Debug for Flyweight<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        V::fmt(self, f)
    }
}

/// A cache that loads each key once, and hands out [`Flyweight`]s that share the result.
///
/// # Example
///
/// ```
/// use pool_core::Flyweights;
///
/// let mut meshes: Flyweights<String, Vec<f32>> = Flyweights::new();
/// let first = meshes.get_or_insert_with("oak", || vec![0.0; 3000]);
/// let second = meshes.get_or_insert_with("oak", || unreachable!("already loaded"));
/// assert_eq!(first, second);
///
/// drop((first, second));
/// assert_eq!(meshes.purge_unused(), 1);
/// ```
pub struct Flyweights<K, V> {
    loaded: HashMap<K, Flyweight<V>>,
}

impl<K, V> Flyweights<K, V> {
    /// An empty cache. Allocates nothing.
    #[must_use]
    pub fn new() -> Self {
        Self {
            loaded: HashMap::new(),
        }
    }

    /// How many keys are loaded. O(1).
    #[must_use]
    pub fn len(&self) -> usize {
        self.loaded.len()
    }

    /// Whether no key is loaded. O(1).
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.loaded.is_empty()
    }

    /// Drops every value that only this cache still holds, and returns how many that was.
    ///
    /// A parked object's `#[keep]` field and a pool's template both count as holders. Values held
    /// only by purged values go too. O(keys) for each level of such nesting.
    pub fn purge_unused(&mut self) -> usize {
        let at_start = self.len();
        loop {
            let before_pass = self.len();
            self.loaded.retain(|_, held| Arc::strong_count(&held.0) > 1);
            if self.len() == before_pass {
                return at_start - before_pass;
            }
        }
    }
}

impl<K: Eq + Hash, V> Flyweights<K, V> {
    /// The flyweight under `key`, if it is loaded. One hash lookup, and no allocation.
    #[must_use]
    pub fn get<Q>(&self, key: &Q) -> Option<Flyweight<V>>
    where
        K: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        self.loaded.get(key).cloned()
    }

    /// The flyweight under `key`, made by `load` if there is none yet.
    ///
    /// A hit costs the same as [`get`](Self::get): the key is copied only on a miss. If `load`
    /// panics, the cache is unchanged.
    pub fn get_or_insert_with<Q>(&mut self, key: &Q, load: impl FnOnce() -> V) -> Flyweight<V>
    where
        K: Borrow<Q>,
        Q: Eq + Hash + ToOwned<Owned = K> + ?Sized,
    {
        let Ok(flyweight) = self.try_get_or_insert_with(key, || Ok::<V, Infallible>(load()));
        flyweight
    }

    /// Like [`get_or_insert_with`](Self::get_or_insert_with), for a `load` that can fail.
    ///
    /// # Errors
    ///
    /// The error of `load`. Nothing is cached then, so the next call tries again.
    pub fn try_get_or_insert_with<Q, E>(
        &mut self,
        key: &Q,
        load: impl FnOnce() -> Result<V, E>,
    ) -> Result<Flyweight<V>, E>
    where
        K: Borrow<Q>,
        Q: Eq + Hash + ToOwned<Owned = K> + ?Sized,
    {
        if let Some(flyweight) = self.get(key) {
            return Ok(flyweight);
        }
        let flyweight = Flyweight::new(load()?);
        self.loaded.insert(key.to_owned(), flyweight.clone());
        Ok(flyweight)
    }
}

impl<K, V> Default for Flyweights<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

/// Lists the keys only: the values are usually huge.
impl<K: fmt::Debug, V> fmt::Debug for Flyweights<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Flyweights")
            .field(&self.loaded.keys())
            .finish()
    }
}
