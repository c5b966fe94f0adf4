//! The probes that know the standard collections and the containers, under any name.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;
#[cfg(feature = "std")]
use std::{
    collections::{HashMap, HashSet},
    ffi::OsString,
    path::PathBuf,
};

use super::Probe;
use crate::{PoolOption, PoolVec, Poolable};

/// Counts the type, and a `Box` of it, under any rule.
macro_rules! measured {
    ($name:ident<$($parameter:ident),*>, $bytes:path) => {
        impl<$($parameter),*> Probe<$name<$($parameter),*>> {
            #[inline]
            pub fn collection_bytes(field: &mut $name<$($parameter),*>) -> usize {
                $bytes(field)
            }
        }

        impl<$($parameter),*> Probe<Box<$name<$($parameter),*>>> {
            #[inline]
            pub fn collection_bytes(field: &mut Box<$name<$($parameter),*>>) -> usize {
                size_of_val(&**field).saturating_add($bytes(&mut **field))
            }
        }
    };
}

macro_rules! standard {
    ($($name:ident $(<$($parameter:ident),+>)?),+) => {$(
        impl $(<$($parameter),+>)? Probe<$name $(<$($parameter),+>)?> {
            /// Plain `#[reset]` keeps the allocation.
            #[inline]
            pub fn plain_reset() -> fn(&mut $name $(<$($parameter),+>)?) {
                $name::clear
            }
        }

        measured!($name<$($($parameter),+)?>, Poolable::retained_bytes);
    )+};
}

standard!(String, Vec<T>, VecDeque<T>, BinaryHeap<T>, LinkedList<T>, BTreeSet<T>, BTreeMap<K, V>);
#[cfg(feature = "std")]
standard!(OsString, PathBuf, HashSet<T, S>, HashMap<K, V, S>);

measured!(PoolVec<T>, PoolVec::heap_bytes);
measured!(PoolOption<T>, PoolOption::heap_bytes);
