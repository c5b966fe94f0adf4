//! The standard collections, whose reset is their `clear`.
//!
//! The derive also measures collections that a life left full, such as kept ones. So no measure
//! here changes the contents.

use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;
#[cfg(feature = "std")]
use std::{
    collections::{HashMap, HashSet},
    ffi::OsString,
    path::PathBuf,
};

use super::{LostValues, Poolable};

/// A `$view` has the `is_empty` that the type lacks.
macro_rules! reset_by_clearing {
    ($($name:ident $(<$($parameter:ident),+>)? $(as $view:ident)?: |$this:ident| $bytes:expr,)+) => {$(
        impl $(<$($parameter),+>)? Poolable for $name $(<$($parameter),+>)? {
            const __HAS_BEFORE_SPAWN: bool = false;

            #[inline]
            fn reset(&mut self) {
                self.clear();
            }

            #[inline]
            fn retained_bytes($this: &mut Self) -> usize {
                $bytes
            }

            fn __find_lost(this: &Self, lost: &mut LostValues) {
                lost.add_unless(this $(.$view())? .is_empty());
            }
        }
    )+};
}

reset_by_clearing! {
    String: |text| text.capacity(),
    Vec<T>: |list| list.capacity() * size_of::<T>(),
    VecDeque<T>: |queue| queue.capacity() * size_of::<T>(),
    BinaryHeap<T>: |heap| heap.capacity() * size_of::<T>(),
    LinkedList<T>: |list| list.len() * size_of::<(T, usize, usize)>(),
    BTreeSet<T>: |set| btree_bytes::<T>(set.len()),
    BTreeMap<K, V>: |map| btree_bytes::<(K, V)>(map.len()),
}

// Keys that were removed one by one count against `capacity`, until a `drain`.
#[cfg(feature = "std")]
reset_by_clearing! {
    OsString: |text| text.capacity(),
    PathBuf as as_os_str: |path| path.capacity(),
    HashSet<T, S>: |set| {
        if set.is_empty() && may_hide_room(set.capacity()) {
            set.drain();
        }
        hash_table_bytes::<T>(set.capacity())
    },
    HashMap<K, V, S>: |map| {
        if map.is_empty() && may_hide_room(map.capacity()) {
            map.drain();
        }
        hash_table_bytes::<(K, V)>(map.capacity())
    },
}

/// A `drain` writes to the whole table, which would make one large life slow every later one. So a
/// large capacity that is seven eighths of a power of two is taken to be the whole. Removals leave
/// such a number often in a small table, and hardly ever in a large one.
#[cfg(feature = "std")]
#[inline]
fn may_hide_room(capacity: usize) -> bool {
    capacity < 8192 || capacity >> capacity.trailing_zeros() != 7
}

/// A node has room for 11 entries and holds about 8, and a few words link it to the others.
#[inline]
fn btree_bytes<Entry>(len: usize) -> usize {
    let nodes = len.min(1).max((len + 4) / 8);
    nodes * (11 * size_of::<Entry>() + 24)
}

/// A table has eight buckets for each seven entries, a control byte for each, and 16 more control bytes.
#[cfg(any(feature = "std", feature = "indexmap"))]
#[inline]
pub(super) fn hash_table_bytes<Entry>(capacity: usize) -> usize {
    match capacity {
        0 => 0,
        _ => (capacity + capacity / 8 + 1) * (size_of::<Entry>() + 1) + 16,
    }
}
