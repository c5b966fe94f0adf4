//! The guards that hold a shared pool's objects.

use alloc::sync::Arc;
use core::fmt;
use core::ops::{Deref, DerefMut};

use super::SharedPool;
use super::node::Node;
use crate::Poolable;

/// An object borrowed from a [`SharedPool`]. Dropping it, on any thread, ends the life.
///
/// It is `Send` and `Sync` when `T` is both, so it can be held across `.await`. A guard that is
/// forgotten keeps its place in the pool for good.
///
/// # Example
///
/// ```
/// use pool_core::{Policy, SharedPool};
///
/// let lines: SharedPool<String> = SharedPool::new("lines", Policy::new().max(1))?;
/// let mut line = lines.acquire()?;
/// line.push_str("secret");
/// drop(line);
/// assert_eq!(*lines.acquire()?, "");
/// # Ok::<(), pool_core::Error>(())
/// ```
#[must_use = "dropping the guard gives the object back at once"]
pub struct Pooled<'a, T: Poolable> {
    pool: &'a SharedPool<T>,
    /// `None` only while the guard is being dropped or detached.
    node: Option<Node<T>>,
}

/// Like [`Pooled`], but it keeps its pool alive through an `Arc`, and so borrows nothing.
///
/// # Example
///
/// ```
/// use std::sync::Arc;
/// use pool_core::{Policy, SharedPool};
///
/// let lines = Arc::new(SharedPool::<String>::new("lines", Policy::new())?);
/// let mut line = lines.acquire_owned()?;
/// std::thread::spawn(move || line.push_str("hello")).join().unwrap();
/// assert_eq!(lines.in_use(), 0);
/// # Ok::<(), pool_core::Error>(())
/// ```
#[must_use = "dropping the guard gives the object back at once"]
pub struct OwnedPooled<T: Poolable> {
    pool: Arc<SharedPool<T>>,
    node: Option<Node<T>>,
}

const HELD: &str = "a guard holds its object until it ends";

macro_rules! guard {
    ($guard:ident $(<$lifetime:lifetime>)?, $pool:ty) => {
        impl<$($lifetime,)? T: Poolable> $guard<$($lifetime,)? T> {
            #[inline]
            pub(super) fn new(pool: $pool, node: Node<T>) -> Self {
                Self { pool, node: Some(node) }
            }

            /// Takes the object out of the pool for good, as it is: no hook or reset runs. O(1).
            ///
            /// The pool builds another in its place when it needs one, even if it is `Fixed`. This
            /// is not a method, so that it cannot hide a method of `T`.
            #[must_use = "to give the object back to the pool, drop the guard"]
            pub fn detach(mut guard: Self) -> T {
                let object = guard.node.take().expect(HELD).into_object();
                guard.pool.store.vacate_place();
                object
            }
        }

        impl<$($lifetime,)? T: Poolable> Drop for $guard<$($lifetime,)? T> {
            #[inline]
            fn drop(&mut self) {
                if let Some(node) = self.node.take() {
                    self.pool.end_life(node);
                }
            }
        }

        impl<$($lifetime,)? T: Poolable> Deref for $guard<$($lifetime,)? T> {
            type Target = T;

            #[inline]
            fn deref(&self) -> &T {
                self.node.as_ref().expect(HELD).object()
            }
        }

        impl<$($lifetime,)? T: Poolable> DerefMut for $guard<$($lifetime,)? T> {
            #[inline]
            fn deref_mut(&mut self) -> &mut T {
                self.node.as_mut().expect(HELD).object_mut()
            }
        }

        /// Lets a pooled buffer stand where bytes are wanted, as in `Bytes::from_owner`.
        impl<$($lifetime,)? T: Poolable + AsRef<U>, U: ?Sized> AsRef<U> for $guard<$($lifetime,)? T> {
            fn as_ref(&self) -> &U {
                T::as_ref(self)
            }
        }

        impl<$($lifetime,)? T: Poolable + AsMut<U>, U: ?Sized> AsMut<U> for $guard<$($lifetime,)? T> {
            fn as_mut(&mut self) -> &mut U {
                T::as_mut(self)
            }
        }

        impl<$($lifetime,)? T: Poolable + fmt::Debug> fmt::Debug for $guard<$($lifetime,)? T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                T::fmt(self, f)
            }
        }

        impl<$($lifetime,)? T: Poolable + fmt::Display> fmt::Display for $guard<$($lifetime,)? T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                T::fmt(self, f)
            }
        }
    };
}

guard!(Pooled<'a>, &'a SharedPool<T>);
guard!(OwnedPooled, Arc<SharedPool<T>>);
