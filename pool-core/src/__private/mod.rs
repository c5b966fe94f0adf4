//! What the macros' output calls. Not public API: any release may change it.

#![allow(missing_docs, missing_debug_implementations)]

mod bytes;
mod clear;
mod declare;
mod editor;
mod needs;
mod nested;
mod plain;
mod restore;
mod rules;
#[cfg(feature = "std")]
mod statics;

pub use core::assert;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, usize};
pub use core::result::Result::{self, Ok};

pub use self::bytes::*;
pub use self::clear::*;
pub use self::declare::*;
pub use self::editor::*;
pub use self::needs::*;
pub use self::nested::*;
pub use self::plain::*;
pub use self::restore::*;
pub use self::rules::*;
#[cfg(feature = "std")]
pub use self::statics::*;
#[cfg(feature = "_check-invariants")]
pub use crate::pool::check_invariants;
pub use crate::restorable::Restorable;
pub use crate::{
    Error, Growth, Overflow, Policy, Pool, PoolHandle, Poolable, Snapshot, SpawnArgs, iter,
};
