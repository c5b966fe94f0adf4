//! What every guard can do.

/// For a struct with the fields `pool: $pool` and `node: Option<$node>`.
macro_rules! guard {
    ($guard:ident $(<$lifetime:lifetime>)?, $pool:ty, $node:ty) => {
        const _: () = {
            use core::fmt;
            use core::ops::{Deref, DerefMut};

            use $crate::Poolable;

            const HELD: &str = "a guard holds its object until it ends";

            impl<$($lifetime,)? T: Poolable> $guard<$($lifetime,)? T> {
                #[inline]
                pub(super) fn new(pool: $pool, node: $node) -> Self {
                    Self { pool, node: Some(node) }
                }

                /// Takes the object out of the pool for good, as it is: no hook or reset runs. O(1).
                ///
                /// The pool builds another in its place when it needs one, even if it is `Fixed`.
                /// This is not a method, so that it cannot hide a method of `T`.
                #[must_use = "to give the object back to the pool, drop the guard"]
                pub fn detach(mut guard: Self) -> T {
                    let node = guard.node.take().expect(HELD);
                    guard.pool.engine.vacate_place(node.charge());
                    node.into_object()
                }

                /// Ends the life of an object that should not be used again:
                /// [`on_despawn`](crate::Poolable::on_despawn) and the reset run, and then it is
                /// dropped. O(1).
                ///
                /// The pool builds another in its place when it needs one, even if it is `Fixed`.
                /// This is not a method, so that it cannot hide a method of `T`.
                pub fn discard(mut guard: Self) {
                    let node = guard.node.take().expect(HELD);
                    guard.pool.engine.discard(node);
                }
            }

            impl<$($lifetime,)? T: Poolable> Drop for $guard<$($lifetime,)? T> {
                #[inline]
                fn drop(&mut self) {
                    if let Some(node) = self.node.take() {
                        self.pool.engine.end_life(node);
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
    };
}
pub(crate) use guard;
