//! The traits that both containers pass on to their elements' storage.

use super::{PoolOption, PoolVec};
use crate::Poolable;
use crate::poolable::load::{Load, Unseen};

macro_rules! container {
    ($($name:ident),+) => {$(
        /// `on_despawn` ends the lives that it holds. `reset` parks any that are left, and runs no hook.
        impl<T: Poolable> Poolable for $name<T> {
            const __HAS_BEFORE_SPAWN: bool = false;

            #[inline]
            fn reset(&mut self) {
                self.0.reset();
            }

            #[inline]
            fn on_spawn_loaded(&mut self) {
                self.0.spawn_loaded::<Unseen>();
            }

            #[inline]
            fn __begin_loaded<L: Load>(&mut self) {
                self.0.spawn_loaded::<L::Elements>();
            }

            #[inline]
            fn on_despawn(&mut self) {
                self.0.note_use();
                self.clear();
            }

            #[inline]
            fn retained_bytes(this: &mut Self) -> usize {
                this.0.retained_bytes()
            }
        }

        impl<T> $name<T> {
            /// `retained_bytes`, as far as it can be told without `T: Poolable`.
            #[inline]
            pub(crate) fn heap_bytes(&mut self) -> usize {
                self.0.heap_bytes()
            }
        }

        impl<T> Default for $name<T> {
            fn default() -> Self {
                Self::new()
            }
        }

        /// `clone_from` reuses parked elements, and resets and parks those that it has no use for. Only
        /// between containers that were both deserialised, and never reset or added to, does it drop them.
        impl<T: Clone> Clone for $name<T> {
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }

            fn clone_from(&mut self, source: &Self) {
                self.0.clone_from(&source.0);
            }
        }

        impl<T: PartialEq> PartialEq for $name<T> {
            fn eq(&self, other: &Self) -> bool {
                self.0.live() == other.0.live()
            }
        }

        impl<T: Eq> Eq for $name<T> {}
    )+};
}

container!(PoolOption, PoolVec);
