//! What can go wrong.

use alloc::string::String;
use alloc::sync::Arc;
use core::fmt;

use crate::Policy;
use crate::cold_name::ColdName;
use crate::message::Message;

/// A pool could not be built, grown, found or restored. The message names the cause and the fix.
///
/// # Example
///
/// ```
/// use pool_core::{Error, Policy, Pool};
///
/// let error = Pool::<String>::new("names", Policy::new().max(0)).unwrap_err();
/// assert!(matches!(error, Error::InvalidPolicy { .. }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The [`Policy`](crate::Policy) contradicts itself, or does not suit this kind of pool.
    #[non_exhaustive]
    InvalidPolicy {
        /// The pool's name.
        name: Arc<str>,
        /// The values at fault, and the fix.
        reason: String,
    },
    /// The template, factory or `Default` gives a field
    /// [a starting value](crate::manual::rules#starting-values) that its rule would throw away.
    ///
    /// A field under `#[reset]` or a constant must hold its type's default, or what its rule gives.
    /// Numbers, `bool`, `char`, text, and whether a standard collection is empty are compared, also
    /// inside `nested` fields. Under plain `#[reset]`, so is any `Copy + PartialEq` type, unless its
    /// default varies. All else passes: so do NaN, a generic field that is no collection, a `required`
    /// field, and a container's elements. A collection that is pooled bare, or is `nested`, must start
    /// empty.
    ///
    /// A default that changes more slowly than every millisecond, such as a frame number, looks
    /// constant. Write `#[reset(Default::default())]` for it, which is computed for each life. In a
    /// `#[repr(packed)]` struct, only fields that are spelt as numbers, `bool`, `char`, arrays of those,
    /// or `&str` are compared.
    #[non_exhaustive]
    InvalidTemplate {
        /// The pool's name.
        name: Arc<str>,
        /// The fields at fault, and the fix.
        reason: String,
    },
    /// The allocator refused the storage, in a constructor, `reserve` or a restore. A spawn or acquire
    /// that had to grow returns [`Exhausted`] instead.
    ///
    /// What your own objects allocate is outside this promise, and so are a pool's name, factory and
    /// template. A `Pool` that grows needs its old and its new storage at once. A refusal costs it one
    /// request to the allocator, and it grows at the first spawn after memory returns.
    #[non_exhaustive]
    OutOfMemory {
        /// The pool's name.
        name: Arc<str>,
        /// The number of objects that the pool tried to hold.
        capacity: usize,
    },
    /// A pool had no object to give. It lets one function use `?` on constructors and on spawns.
    Exhausted(Exhausted),
    /// [`Pools`](crate::Pools) has no pool of this name.
    #[non_exhaustive]
    NoSuchPool {
        /// The name that was asked for.
        name: Arc<str>,
    },
    /// The pool of this name in [`Pools`](crate::Pools) holds another type.
    #[non_exhaustive]
    WrongType {
        /// The pool's name.
        name: Arc<str>,
        /// The type of its objects.
        holds: &'static str,
        /// The type that was asked for.
        requested: &'static str,
    },
    /// [`Pools`](crate::Pools) already has a pool of this name, and it is not the one described.
    #[non_exhaustive]
    NameTaken {
        /// The name that both pools have.
        name: Arc<str>,
        /// The type of the objects in the pool that was there first.
        holds: &'static str,
        #[doc(hidden)]
        policy_differs: bool,
    },
    /// [`Pools`](crate::Pools) already has a pool with this
    /// [`stable_id`](crate::Policy::stable_id), so each pool's handles would reach the other's objects.
    #[non_exhaustive]
    StableIdTaken {
        /// The name of the pool that was refused.
        name: Arc<str>,
        /// The id that both pools have.
        id: u16,
        /// The name of the pool that was there first.
        taken_by: Arc<str>,
    },
    /// A snapshot does not suit the pool, or other [`Restorable`](trait@crate::restorable::Restorable), that
    /// was asked to restore it.
    #[non_exhaustive]
    InvalidSnapshot {
        /// The name of what refused it.
        name: Arc<str>,
        /// The cause, and the fix.
        reason: String,
    },
}

impl Error {
    pub(crate) fn invalid_policy(name: &str, reason: &Message) -> Self {
        Self::InvalidPolicy {
            name: name.into(),
            reason: reason.as_str().into(),
        }
    }

    /// An [`InvalidSnapshot`](Self::InvalidSnapshot), for an implementation of
    /// [`Restorable`](trait@crate::restorable::Restorable) written by hand. `name` says what could not be
    /// restored, and `reason` gives the cause and the fix.
    #[must_use]
    pub fn invalid_snapshot(name: &str, reason: impl Into<String>) -> Self {
        Self::InvalidSnapshot {
            name: name.into(),
            reason: reason.into(),
        }
    }

    /// Allocates nothing, since there may be nothing left.
    pub(crate) fn out_of_memory(name: &Arc<str>, capacity: usize) -> Self {
        Self::OutOfMemory {
            name: Arc::clone(name),
            capacity,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidPolicy { name, reason } => {
                write!(f, "pool `{name}` has a bad policy: {reason}")
            }
            Self::InvalidTemplate { name, reason } => {
                write!(f, "pool `{name}` would lose a starting value: {reason}")
            }
            Self::OutOfMemory { name, capacity } => write!(
                f,
                "pool `{name}` could not allocate storage for {capacity} objects; \
                 prewarm or reserve fewer"
            ),
            Self::Exhausted(exhausted) => exhausted.fmt(f),
            Self::NoSuchPool { name } => write!(
                f,
                "there is no pool named `{name}`; create it first, or `persist` it if it must \
                 outlast its scene"
            ),
            Self::WrongType {
                name,
                holds,
                requested,
            } => write!(
                f,
                "pool `{name}` holds `{holds}`, not `{requested}`; ask for that type, or use \
                 another name"
            ),
            Self::NameTaken {
                name,
                policy_differs: true,
                ..
            } => write!(
                f,
                "there is already a pool named `{name}`, with another policy; `find` it to use it \
                 as it is, `remove` it first, or use another name"
            ),
            Self::NameTaken { name, holds, .. } => write!(
                f,
                "there is already a pool named `{name}`, which holds `{holds}`; `remove` it \
                 first, or use another name"
            ),
            Self::StableIdTaken { name, id, taken_by } => write!(
                f,
                "pool `{name}` has `stable_id` {id}, as pool `{taken_by}` does, so \
                 their handles would mix; give it another id"
            ),
            Self::InvalidSnapshot { name, reason } => {
                write!(f, "cannot restore `{name}`: {reason}")
            }
        }
    }
}

impl core::error::Error for Error {}

/// For a caller that has no way to return the error.
#[inline]
#[track_caller]
pub(crate) fn or_panic<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

impl From<Exhausted> for Error {
    fn from(exhausted: Exhausted) -> Self {
        Self::Exhausted(exhausted)
    }
}

/// A pool had no object to give. Making one allocates nothing.
///
/// [`in_use`](Self::in_use) is below [`max`](Self::max) only if the pool was allowed to grow and
/// the allocator refused. `max` is 0 only for a `thread_local` pool whose thread is exiting.
///
/// # Example
///
/// ```
/// use pool_core::{Policy, Pool};
///
/// let mut names: Pool<String> = Pool::new("names", Policy::new().max(1))?;
/// names.spawn()?;
/// assert_eq!(
///     names.spawn().unwrap_err().to_string(),
///     "pool `names` is exhausted: 1/1 in use; release objects sooner or raise `max`",
/// );
/// # Ok::<(), pool_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exhausted {
    name: ColdName,
    // No pool's `max` is above 2³¹.
    in_use: u32,
    max: u32,
}

impl Exhausted {
    pub(crate) fn new(name: &Arc<str>, in_use: usize, max: usize) -> Self {
        Self {
            name: ColdName::new(name),
            in_use: in_use as u32,
            max: max as u32,
        }
    }

    /// Tells of a pool's first refusal. `is_surprise` means that nobody chose the pool's cap.
    pub(crate) fn warn(&self, hint: impl fmt::Display, is_surprise: bool) {
        warn(
            format_args!("{self} ({hint}later refusals are only counted)"),
            is_surprise,
        );
    }

    /// The name of the pool that refused.
    #[must_use]
    pub fn name(&self) -> &str {
        self.name.as_str()
    }

    /// How many objects were in use.
    #[must_use]
    pub const fn in_use(&self) -> usize {
        self.in_use as usize
    }

    /// The pool's cap.
    #[must_use]
    pub const fn max(&self) -> usize {
        self.max as usize
    }
}

impl fmt::Display for Exhausted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, in_use, max) = (self.name(), self.in_use, self.max);
        if max == 0 {
            return write!(
                f,
                "pool `{name}` is gone, because its thread is exiting; acquire before the thread's \
                 locals are destroyed"
            );
        }
        if self.max() == Policy::MAX_LIMIT && in_use < max {
            return write!(
                f,
                "pool `{name}` has {in_use} in use, and the allocator refused it more storage; free \
                 memory or release objects sooner"
            );
        }
        write!(f, "pool `{name}` is exhausted: {in_use}/{max} in use")?;
        f.write_str(if in_use < max {
            ", and the allocator refused it more storage; free memory or lower `max`"
        } else {
            "; release objects sooner or raise `max`"
        })
    }
}

impl core::error::Error for Exhausted {}

/// An error of kind `Other`, so that `?` works in a function that does I/O.
#[cfg(feature = "std")]
impl From<Exhausted> for std::io::Error {
    fn from(exhausted: Exhausted) -> Self {
        Self::other(exhausted)
    }
}

/// Logs a warning. With no logger, a debug build writes one that `is_surprise` to standard error.
#[allow(unused_variables, reason = "a build may have neither way to tell")]
fn warn(warning: fmt::Arguments<'_>, is_surprise: bool) {
    #[cfg(feature = "log")]
    if log::max_level() != log::LevelFilter::Off {
        return log::warn!(target: "pool_core", "{warning}");
    }
    #[cfg(all(feature = "std", debug_assertions))]
    if is_surprise {
        use std::io::Write;
        // Not `eprintln!`, which allocates under a test harness: memory may be what ran out.
        let _ = writeln!(std::io::stderr(), "warning: {warning}");
    }
}
