//! Saving and restoring a whole world, in which a forgotten pool is a compile error.
//!
//! The [trait](trait@Restorable) is here and not at the root, where `use pool_core::*` would let it
//! capture your own methods named `snapshot` or `restore`.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::type_name;
use core::iter::zip;

// A link's first definition wins, and the macro's own is relative to the crate's root.
/// [world]: ../manual/saving/index.html#a-whole-world
///
#[cfg(feature = "derive")]
pub use pool_derive::Restorable;

use crate::Error;

/// Something that can be saved and taken back as a whole: a [`Pool`](crate::Pool), a type declared
/// by `pool!`, a `Box`, array or `Vec` of these, or a struct that derives it.
///
/// **Both restores are all or nothing.** After an error no life and no field has changed, and no
/// hook has run, though a pool may have grown. After a panic in a clone or a hook, every pool is
/// usable but the world is half restored, so restore it again.
///
/// Once warm, `snapshot_into` and `restore` allocate only if a reset or a `clone_from` does.
///
/// # Example
///
/// By hand, put all that can fail in `prepare_restore`, and begin both restores with it:
///
/// ```
/// use pool_core::Error;
/// use pool_core::restorable::Restorable;
///
/// struct Terrain {
///     heights: Vec<u8>,
/// }
///
/// impl Restorable for Terrain {
///     type Snapshot = Vec<u8>;
///
///     fn snapshot(&self) -> Vec<u8> {
///         self.heights.clone()
///     }
///
///     fn snapshot_into(&self, snapshot: &mut Vec<u8>) {
///         snapshot.clone_from(&self.heights);
///     }
///
///     fn prepare_restore(&mut self, snapshot: &Vec<u8>) -> Result<(), Error> {
///         if snapshot.len() != self.heights.len() {
///             return Err(Error::invalid_snapshot("terrain", "it is of another map; load that first"));
///         }
///         Ok(())
///     }
///
///     fn restore(&mut self, snapshot: &Vec<u8>) -> Result<(), Error> {
///         self.prepare_restore(snapshot)?;
///         self.heights.copy_from_slice(snapshot);
///         Ok(())
///     }
///
///     fn restore_with_hooks(&mut self, snapshot: &Vec<u8>) -> Result<(), Error> {
///         self.restore(snapshot)
///     }
/// }
///
/// let mut maps = [Terrain { heights: vec![1, 2] }, Terrain { heights: vec![3] }];
/// assert!(maps.restore(&vec![vec![0, 0], vec![0, 0]]).is_err());
/// assert_eq!(maps[0].heights, [1, 2]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Restorable`",
    label = "this type has no snapshot of its own",
    note = "put `#[derive(Restorable)]` on your own struct, and `#[restore(clone)]` on a field that is a plain value",
    note = "a `Pool<T>` needs `T: Poolable + Clone`, and the derive adds no bound of its own"
)]
pub trait Restorable {
    /// Its state, as plain data.
    type Snapshot;

    /// A copy of its state.
    #[must_use]
    fn snapshot(&self) -> Self::Snapshot;

    /// Like [`snapshot`](Self::snapshot), but reuses the buffers of an older one.
    fn snapshot_into(&self, snapshot: &mut Self::Snapshot);

    /// Does all that can fail in a restore, such as checks and growth, and changes no life. A
    /// restore of `snapshot` that follows it must not fail. Both restores call it themselves.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSnapshot`] if the snapshot does not suit, and [`Error::OutOfMemory`].
    fn prepare_restore(&mut self, snapshot: &Self::Snapshot) -> Result<(), Error>;

    /// Goes back to `snapshot`, for rollback. No hook runs.
    ///
    /// # Errors
    ///
    /// Those of [`prepare_restore`](Self::prepare_restore).
    #[cfg_attr(feature = "spawn-sites", track_caller)]
    fn restore(&mut self, snapshot: &Self::Snapshot) -> Result<(), Error>;

    /// Goes to `snapshot`, for loading a save. Each pool in turn releases its lives, restores, and
    /// calls [`on_spawn_loaded`](crate::Poolable::on_spawn_loaded) on each object in slot order. It
    /// stops `cargo build` if a derived type has the option `on_spawn` and not `on_spawn_loaded`.
    ///
    /// If one of those calls panics, that object and the pool's later ones are dropped without
    /// `on_despawn`, since their lives never began.
    ///
    /// # Errors
    ///
    /// Those of [`prepare_restore`](Self::prepare_restore).
    #[cfg_attr(feature = "spawn-sites", track_caller)]
    fn restore_with_hooks(&mut self, snapshot: &Self::Snapshot) -> Result<(), Error>;
}

impl<R: Restorable + ?Sized> Restorable for Box<R> {
    type Snapshot = R::Snapshot;

    fn snapshot(&self) -> R::Snapshot {
        R::snapshot(self)
    }

    fn snapshot_into(&self, snapshot: &mut R::Snapshot) {
        R::snapshot_into(self, snapshot);
    }

    fn prepare_restore(&mut self, snapshot: &R::Snapshot) -> Result<(), Error> {
        R::prepare_restore(self, snapshot)
    }

    fn restore(&mut self, snapshot: &R::Snapshot) -> Result<(), Error> {
        R::restore(self, snapshot)
    }

    fn restore_with_hooks(&mut self, snapshot: &R::Snapshot) -> Result<(), Error> {
        R::restore_with_hooks(self, snapshot)
    }
}

macro_rules! restore_each_element {
    ($($list:ty $(where const $len:ident)?),+) => {$(
        /// A snapshot of another length is an [`Error::InvalidSnapshot`].
        impl<R: Restorable $(, const $len: usize)?> Restorable for $list {
            type Snapshot = Vec<R::Snapshot>;

            fn snapshot(&self) -> Self::Snapshot {
                self.iter().map(R::snapshot).collect()
            }

            fn snapshot_into(&self, snapshot: &mut Self::Snapshot) {
                snapshot.truncate(self.len());
                for (element, saved) in self.iter().zip(&mut *snapshot) {
                    element.snapshot_into(saved);
                }
                snapshot.extend(self[snapshot.len()..].iter().map(R::snapshot));
            }

            fn prepare_restore(&mut self, snapshot: &Self::Snapshot) -> Result<(), Error> {
                if snapshot.len() != self.len() {
                    return Err(other_length(type_name::<Self>(), snapshot.len(), self.len()));
                }
                zip(self, snapshot).try_for_each(|(element, saved)| element.prepare_restore(saved))
            }

            fn restore(&mut self, snapshot: &Self::Snapshot) -> Result<(), Error> {
                self.prepare_restore(snapshot)?;
                zip(self, snapshot).try_for_each(|(element, saved)| element.restore(saved))
            }

            fn restore_with_hooks(&mut self, snapshot: &Self::Snapshot) -> Result<(), Error> {
                self.prepare_restore(snapshot)?;
                zip(self, snapshot).try_for_each(|(element, saved)| element.restore_with_hooks(saved))
            }
        }
    )+};
}

restore_each_element!(Vec<R>, [R; N] where const N);

#[cold]
fn other_length(list: &str, saved: usize, len: usize) -> Error {
    let reason = format!(
        "the snapshot is a list of {saved}, and this is a list of {len}; give both the same \
         length first"
    );
    let paths = list.split_inclusive(['<', '[', '(', ' ']);
    let name = String::from_iter(paths.filter_map(|path| path.rsplit("::").next()));
    Error::invalid_snapshot(&name, reason)
}
