//! The ways in which a life arrives whole.
//!
//! A load calls `Poolable::__begin_loaded` with one of these types, and each object passes it on to
//! what it holds. The method is generic, so it is compiled only in a program that names that load.
//! The derive's const assertions in it therefore stop no other build.

use super::Poolable;
use crate::life;

/// How an object got its contents.
pub trait Load {
    /// Whether a type with `on_spawn` and no `on_spawn_loaded` stops the build. If not, it panics.
    const NEEDS_HOOK: bool = false;
    /// Whether serde may have replaced the fields that it skips.
    const LOSES_SKIPPED: bool = false;
    /// Whether the whole object is in such a field.
    const LOSES_ALL: bool = false;
    /// Whether the fields that serde skips were copied too.
    const COPIES_SKIPPED: bool = false;

    /// The load of a field that serde skips.
    type Skipped: Load;
    /// The load of a container's elements.
    type Elements: Load;
}

macro_rules! loads {
    ($($(#[$doc:meta])+ $name:ident: $($flag:ident)* => $skipped:ident, $elements:ident;)+) => {$(
        $(#[$doc])+
        #[derive(Debug)]
        pub enum $name {}

        impl Load for $name {
            $(const $flag: bool = true;)*
            type Skipped = $skipped;
            type Elements = $elements;
        }
    )+};
}

loads! {
    /// A call of `on_spawn_loaded`, which is compiled whether or not anything loads.
    Unseen: => Unseen, Unseen;
    /// From a snapshot that was never stored. [`Restored`] is compiled beside it, and has the checks.
    Cloned: COPIES_SKIPPED => Cloned, Cloned;
    /// From a deserialised snapshot.
    Restored: NEEDS_HOOK => Unseen, Restored;
    /// From a message.
    Decoded: NEEDS_HOOK LOSES_SKIPPED => Skipped, Decoded;
    /// In a field that a message skips. It is only checked, and a container there is empty.
    Skipped: LOSES_SKIPPED LOSES_ALL => Skipped, Unseen;
}

/// Stops the build if this load would lose a field of `T`. Most types have such a field, and a
/// constant is quicker for the derive to write than an assertion.
#[inline]
pub fn refuse_if_skipped<L: Load, T: Poolable + ?Sized>() {
    const {
        assert!(
            !L::LOSES_ALL || T::__IF_SKIPPED.is_empty(),
            "{}",
            T::__IF_SKIPPED
        )
    }
}

/// Begins the life of a `nested` field that serde skips.
#[inline]
pub(crate) fn begin_skipped<L: Load, T: Poolable + ?Sized>(field: &mut T, has_own_default: bool) {
    // A function is compiled, and its assertions checked, once there is a pointer to it.
    let _: fn(&mut T) = T::__begin_loaded::<L::Skipped>;
    if L::COPIES_SKIPPED {
        field.__begin_loaded::<Cloned>();
    } else if L::LOSES_SKIPPED && !has_own_default {
        // It may now be its type's `Default`, on which no rule has run.
        life::begin_afresh(field);
    } else {
        field.on_spawn();
    }
}
