//! How large a pool starts, how it grows, and what it does when full.

const DEFAULT_PREWARM: usize = 16;
const DEFAULT_MAX: usize = 256;
const DEFAULT_MAX_IDLE: usize = 256;
const DEFAULT_MAX_IDLE_BYTES: usize = 32 << 20;

/// How many objects a pool adds when it runs dry. A step is at least 1 and stops at `max`.
///
/// # Example
///
/// ```
/// use pool_core::{Growth, Policy, Pool};
///
/// let policy = Policy::new().prewarm(1).growth(Growth::Step(10));
/// let mut names: Pool<String> = Pool::new("names", policy)?;
/// names.spawn()?;
/// names.spawn()?;
/// assert_eq!(names.capacity(), 11);
/// # Ok::<(), pool_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum Growth {
    /// Never grows. The pool has one size, given as `prewarm`, as `max`, or as both alike.
    Fixed,
    /// Adds `prewarm` objects.
    Linear,
    /// Adds this many objects. `Step(1)` makes `prewarm` a floor, not a wall.
    Step(usize),
    /// Doubles the capacity.
    #[default]
    Double,
}

/// What a spawn does when `max` objects are live.
///
/// # Example
///
/// ```
/// use pool_core::{Overflow, Policy, Pool};
///
/// let policy = Policy::new().max(1).overflow(Overflow::RecycleOldest);
/// let mut toasts: Pool<String> = Pool::new("toasts", policy)?;
/// let first = toasts.spawn()?;
/// let second = toasts.spawn()?;
/// assert!(!toasts.contains(first) && toasts.contains(second));
/// # Ok::<(), pool_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum Overflow {
    /// Returns [`Exhausted`](crate::Exhausted).
    #[default]
    Refuse,
    /// Ends the oldest life (hook, reset, stale handle) and reuses its object. Implies `ordered`.
    RecycleOldest,
}

/// How large a pool starts, how it grows, and what it does when full.
///
/// The setters are [the options of `pool!`](crate::manual::declaring#options). They never panic and may
/// come in any order. A pool's constructor checks the result, and returns
/// [the errors](crate::manual::declaring#errors) that `pool!` gives at compile time.
///
/// A size left to its default can follow the other options, so a policy that sets it to the same
/// number is not equal. The getters apply a [`Pool`](crate::Pool)'s defaults.
///
/// # Example
///
/// ```
/// use pool_core::{Growth, Policy, Pool};
///
/// const BULLETS: Policy = Policy::new().prewarm(64).growth(Growth::Double).max(512);
/// assert!(Pool::<String>::new("bullets", BULLETS).is_ok());
///
/// let error = Pool::<String>::new("bullets", BULLETS.max(8)).unwrap_err();
/// assert_eq!(
///     error.to_string(),
///     "pool `bullets` has a bad policy: `prewarm` (64) is above `max` (8); \
///      lower `prewarm` or raise `max`",
/// );
/// ```
#[doc = include_str!("stored/policy/form.md")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use = "a setter returns a new policy and leaves the old one as it is"]
pub struct Policy {
    // The two sizes default to each other, so it matters which were given.
    pub(crate) prewarm: Option<usize>,
    pub(crate) growth: Growth,
    pub(crate) max: Option<usize>,
    pub(crate) max_idle: Option<usize>,
    pub(crate) overflow: Overflow,
    pub(crate) ordered: bool,
    pub(crate) stable_id: Option<u16>,
    pub(crate) max_idle_bytes: Option<usize>,
}

impl Policy {
    /// The highest `max` a pool can have: 2³¹.
    pub const MAX_LIMIT: usize = 1 << 31;

    /// The defaults: start with 16 objects, and double. A [`Pool`](crate::Pool) refuses beyond 256.
    /// A guard pool never refuses, and [gives memory back](crate::manual::servers#getting-memory-back).
    pub const fn new() -> Self {
        Self {
            prewarm: None,
            growth: Growth::Double,
            max: None,
            max_idle: None,
            overflow: Overflow::Refuse,
            ordered: false,
            stable_id: None,
            max_idle_bytes: None,
        }
    }

    /// Sets how many objects are built at once.
    pub const fn prewarm(mut self, objects: usize) -> Self {
        self.prewarm = Some(objects);
        self
    }

    /// Sets how the pool grows when it runs dry.
    pub const fn growth(mut self, growth: Growth) -> Self {
        self.growth = growth;
        self
    }

    /// Sets the hard cap on all objects, live and parked.
    ///
    /// A guard pool with a cap has no [`max_idle`](Self::max_idle) or
    /// [`max_idle_bytes`](Self::max_idle_bytes), unless they are given too.
    pub const fn max(mut self, objects: usize) -> Self {
        self.max = Some(objects);
        self
    }

    /// Sets how many parked objects a `SharedPool` or [`LocalPool`](crate::LocalPool) keeps, so that
    /// a burst's memory goes back by itself. In a pool with no cap it defaults to 256, or to
    /// `prewarm` if that is more.
    ///
    /// In a `SharedPool`, each thread's cache may keep as many again, up to 31, and the cache of a
    /// thread that exits passes to a later one. Growth parks at most this many, and what `reserve`
    /// builds beyond it goes as it is used.
    ///
    /// The memory goes back to the allocator, which may keep it from the system, with or without a
    /// pool. glibc returns it on `malloc_trim`.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{LocalPool, Policy};
    ///
    /// let lines: LocalPool<String> = LocalPool::new("lines", Policy::new().max_idle(4))?;
    /// let burst = Vec::from_iter((0..100).map(|_| lines.acquire()));
    /// drop(burst);
    /// assert_eq!(lines.capacity(), 4);
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    pub const fn max_idle(mut self, objects: usize) -> Self {
        self.max_idle = Some(objects);
        self
    }

    /// Sets how many bytes the large objects of a `SharedPool` or [`LocalPool`](crate::LocalPool) may
    /// keep between them. In a pool with no cap it defaults to 32 MiB.
    ///
    /// An object is large if, after its reset, its [`retained_bytes`](crate::Poolable::retained_bytes)
    /// is more than 64 KiB above that of the latest new object. All that it holds above a new one counts, until a
    /// later life ends, so it also counts while it is lent out again. A life that ends with no room for
    /// its object drops it.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{LocalPool, Policy};
    ///
    /// let policy = Policy::new().max_idle_bytes(1 << 20);
    /// let buffers: LocalPool<Vec<u8>> = LocalPool::new("buffers", policy)?;
    /// buffers.acquire()?.reserve_exact(1 << 20);
    /// assert_eq!(buffers.acquire()?.capacity(), 1 << 20);
    /// buffers.acquire()?.reserve_exact(2 << 20);
    /// assert_eq!(buffers.acquire()?.capacity(), 0);
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    pub const fn max_idle_bytes(mut self, bytes: usize) -> Self {
        self.max_idle_bytes = Some(bytes);
        self
    }

    /// Sets what a spawn does at the cap.
    pub const fn overflow(mut self, overflow: Overflow) -> Self {
        self.overflow = overflow;
        self
    }

    /// Sets whether the pool tracks spawn order, for
    /// [`oldest_first`](crate::Pool::oldest_first). `values`, `iter` and `retain` still go by slot. It
    /// has [a cost](crate::manual::performance#what-the-options-cost).
    pub const fn ordered(mut self, ordered: bool) -> Self {
        self.ordered = ordered;
        self
    }

    /// Gives a [`Pool`](crate::Pool) handles that are the same on every run, for peers that must
    /// agree on them. A save needs no id. Give every pool its own id, whatever its type, and read
    /// [what an id gives up](crate::manual::saving#what-a-stable_id-gives-up).
    ///
    /// `Pools` refuses a repeated id, and so does one `pool!` call if both are literals. A game can
    /// drop its id and keep its players' saves. The lives in those keep their stable handles, which
    /// another save with that id may share.
    pub const fn stable_id(mut self, id: u16) -> Self {
        self.stable_id = Some(id);
        self
    }

    /// The number of objects built at once, with the defaults applied.
    #[must_use]
    pub const fn get_prewarm(&self) -> usize {
        let default = match self.max {
            Some(max) if self.is_fixed() || max < DEFAULT_PREWARM => max,
            _ => DEFAULT_PREWARM,
        };
        match (self.prewarm, self.max_idle) {
            (Some(prewarm), _) => prewarm,
            (None, Some(max_idle)) if max_idle < default => max_idle,
            (None, _) => default,
        }
    }

    /// How the pool grows when it runs dry.
    #[must_use]
    pub const fn get_growth(&self) -> Growth {
        self.growth
    }

    /// The cap on all objects, with a `Pool`'s defaults applied. For a guard pool, call its `max`.
    #[must_use]
    pub const fn get_max(&self) -> usize {
        match self.max {
            Some(max) => max,
            None if self.is_fixed() => self.get_prewarm(),
            None => DEFAULT_MAX,
        }
    }

    /// The [`max_idle`](Self::max_idle) that was given.
    #[must_use]
    pub const fn get_max_idle(&self) -> Option<usize> {
        self.max_idle
    }

    /// The [`max_idle_bytes`](Self::max_idle_bytes) that was given.
    #[must_use]
    pub const fn get_max_idle_bytes(&self) -> Option<usize> {
        self.max_idle_bytes
    }

    /// What a spawn does at the cap.
    #[must_use]
    pub const fn get_overflow(&self) -> Overflow {
        self.overflow
    }

    /// Whether spawn order is tracked, on request or for [`Overflow::RecycleOldest`].
    #[must_use]
    pub const fn is_ordered(&self) -> bool {
        self.ordered || self.recycles()
    }

    /// The id that makes the pool's handles the same on every run, if it has one.
    #[must_use]
    pub const fn get_stable_id(&self) -> Option<u16> {
        self.stable_id
    }

    pub(crate) const fn is_fixed(&self) -> bool {
        matches!(self.growth, Growth::Fixed)
    }

    pub(crate) const fn recycles(&self) -> bool {
        matches!(self.overflow, Overflow::RecycleOldest)
    }

    /// Whether the cap is one that nobody chose.
    pub(crate) const fn has_default_cap(&self) -> bool {
        self.max.is_none() && !(self.is_fixed() && self.prewarm.is_some())
    }

    /// Whether a guard pool with this policy has no cap.
    pub(crate) const fn is_uncapped(&self) -> bool {
        self.max.is_none() && !self.is_fixed()
    }

    /// This policy with a guard pool's defaults filled in, where they differ from a `Pool`'s.
    pub(crate) const fn for_guards(mut self) -> Self {
        if self.is_uncapped() {
            let prewarm = self.get_prewarm();
            self.max = Some(Self::MAX_LIMIT);
            if self.max_idle.is_none() {
                self.max_idle = Some(if prewarm > DEFAULT_MAX_IDLE {
                    prewarm
                } else {
                    DEFAULT_MAX_IDLE
                });
            }
            if self.max_idle_bytes.is_none() {
                self.max_idle_bytes = Some(DEFAULT_MAX_IDLE_BYTES);
            }
        }
        self
    }

    /// This policy with nothing left to a default, so that two which act alike are equal.
    pub(crate) fn in_effect(&self) -> Self {
        let prewarm = self.get_prewarm();
        Self {
            prewarm: Some(prewarm),
            growth: match self.growth {
                Growth::Linear => Growth::Step(prewarm.max(1)),
                growth => growth,
            },
            max: Some(self.get_max()),
            ordered: self.is_ordered(),
            ..*self
        }
    }

    /// The capacity at which a trim to `capacity` stops. A `Fixed` pool could not grow back.
    pub(crate) const fn trimmed(&self, capacity: usize) -> usize {
        if self.is_fixed() {
            self.get_max()
        } else {
            capacity
        }
    }

    /// The capacity that a dry pool of `capacity` objects grows to.
    pub(crate) fn grown(&self, capacity: usize) -> usize {
        let step = match self.growth {
            // Its capacity is always its `max`.
            Growth::Fixed => 0,
            Growth::Linear => self.get_prewarm(),
            Growth::Step(step) => step,
            Growth::Double => capacity,
        };
        capacity.saturating_add(step.max(1)).min(self.get_max())
    }
}
