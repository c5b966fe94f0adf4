//! The pool with one owner. Its methods are in the modules named for their jobs.

mod access;
mod capacity;
pub mod iter;
#[cfg(feature = "rayon")]
mod parallel;
mod release;
mod spawn;

mod bitset;
mod column;
mod lives;
mod order;
mod parking;
mod ready;
mod tag;
mod walk;

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::panic::{RefUnwindSafe, UnwindSafe};

use self::lives::Lives;
use crate::life::Source;
use crate::{Error, Policy, Poolable, Stats};

/// A pool with one owner, whose objects are reached by [`PoolHandle`](crate::PoolHandle) or by
/// iteration.
///
/// Objects lie side by side in numbered slots, and stay where they are when others are released.
/// Once the pool has grown to its working size, only [`trim`](Self::trim) allocates. Each slot costs about 9
/// bytes of bookkeeping, or 17 when [`ordered`](Policy::ordered).
///
/// Objects are built on the stack, so pool a `Box<T>` if `T` runs to hundreds of kilobytes.
///
/// `T` may borrow and need not be `Send`; the pool is `Send` and `Sync` when `T` is. Dropping the
/// pool runs [`on_despawn`](Poolable::on_despawn) on what is live, then drops every object once.
///
/// # Panics in your code
///
/// A panic in a factory, closure, hook, reset or `Drop` passes through the method that ran it, and
/// leaves the pool usable. An object that was being configured or reset is rebuilt before its slot
/// is used again; the replacement is built just before it is dropped, so for that moment there may
/// be one object more than `max`. Objects that the method had not yet released stay live.
///
/// # Example
///
/// ```
/// use pool_core::{Policy, Pool, Poolable};
///
/// #[derive(Default, Poolable)]
/// struct Spark {
///     #[reset = 2]
///     frames_left: u32,
///     #[reset]
///     trail: Vec<f32>,
/// }
///
/// let mut sparks: Pool<Spark> = Pool::new("sparks", Policy::new().max(100))?;
/// let spark = sparks.spawn_with(|spark| spark.trail.push(0.5))?;
/// assert_eq!(sparks[spark].trail, [0.5]);
///
/// for _frame in 0..2 {
///     sparks.retain(|_, spark| {
///         spark.frames_left -= 1;
///         spark.frames_left > 0
///     });
/// }
/// assert!(!sparks.contains(spark));
/// # Ok::<(), pool_core::Error>(())
/// ```
pub struct Pool<T> {
    objects: Vec<T>,
    lives: Lives,
    /// Scratch space: the slots that the running `par_retain` will release.
    #[cfg(feature = "rayon")]
    done: bitset::BitSet,
    /// The slots that the bookkeeping covers, and that `objects` can hold without allocating.
    room: usize,

    name: Arc<str>,
    policy: Policy,
    source: Source<T>,
    /// Boxed, so that a pool of large objects is itself small.
    template: Option<Box<T>>,
    /// Kept for `Drop`, so that a struct that holds a `Pool<T>` needs no bound on `T`.
    on_despawn: fn(&mut T),

    refused: u64,
    recycled: u64,
    growths: u64,
}

/// # Creating a pool
///
/// Each constructor builds `prewarm` objects. It fails if the [`Policy`] is bad or the allocator
/// refuses the storage.
impl<T> Pool<T> {
    /// A pool of `T::default()` objects.
    ///
    /// If `T` [uses a template](Poolable::USES_TEMPLATE), one extra object is built to serve as it.
    pub fn new(name: &str, policy: Policy) -> Result<Self, Error>
    where
        T: Poolable + Default,
    {
        Self::build(name, policy, Source::Default(T::default), None)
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
        let source = Source::CloneOfTemplate(T::clone);
        Self::build(name, policy, source, Some(Box::new(template)))
    }

    /// A pool of objects made by `factory`. Each is reset before its first life, so only kept
    /// fields and allocations carry over from the factory.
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
        Self::build(name, policy, Source::Factory(Box::new(factory)), None)
    }

    fn build(
        name: &str,
        policy: Policy,
        source: Source<T>,
        template: Option<Box<T>>,
    ) -> Result<Self, Error>
    where
        T: Poolable,
    {
        if let Err(reason) = policy.check() {
            return Err(Error::invalid_policy(name, &reason));
        }
        let mut pool = Self {
            objects: Vec::new(),
            lives: Lives::new(policy.is_ordered()),
            #[cfg(feature = "rayon")]
            done: bitset::BitSet::default(),
            room: 0,
            name: name.into(),
            policy,
            template: template.or_else(|| source.stand_in_template()),
            source,
            on_despawn: T::on_despawn,
            refused: 0,
            recycled: 0,
            growths: 0,
        };
        pool.reserve(policy.get_prewarm())?;
        Ok(pool)
    }
}

/// # Counters
///
/// All are O(1).
impl<T> Pool<T> {
    /// The name that errors and the log use.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The policy that the pool was created with.
    pub const fn policy(&self) -> Policy {
        self.policy
    }

    /// The number of live objects.
    #[must_use]
    pub fn in_use(&self) -> usize {
        self.lives.in_use()
    }

    /// The number of parked objects: the spawns that need no growth.
    #[must_use]
    pub fn free(&self) -> usize {
        self.capacity() - self.in_use()
    }

    /// The number of objects, live and parked.
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.objects.len()
    }

    /// The cap on [`capacity`](Self::capacity).
    #[must_use]
    pub const fn max(&self) -> usize {
        self.policy.get_max()
    }

    /// Whether `max` objects are live, so that the next spawn refuses or recycles.
    #[must_use]
    pub fn at_cap(&self) -> bool {
        self.in_use() == self.max()
    }

    /// All the counters at once.
    #[must_use]
    pub fn stats(&self) -> Stats {
        Stats {
            in_use: self.in_use(),
            free: self.free(),
            capacity: self.capacity(),
            max: self.max(),
            peak: self.lives.parking.peak(),
            refused: self.refused,
            recycled: self.recycled,
            growths: self.growths,
        }
    }
}

/// If a hook panics, the remaining hooks are skipped, and every object is still dropped.
impl<T> Drop for Pool<T> {
    fn drop(&mut self) {
        let on_despawn = self.on_despawn;
        self.values_mut().for_each(on_despawn);
    }
}

impl<T> fmt::Debug for Pool<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool")
            .field("name", &self.name)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}

// The boxed factory would rule these out, though a panic leaves the pool usable.
impl<T: UnwindSafe> UnwindSafe for Pool<T> {}
impl<T: RefUnwindSafe> RefUnwindSafe for Pool<T> {}
