//! What the macros' output calls. Not public API: any release may change it.

#![allow(missing_docs, missing_debug_implementations)]

mod bytes;
mod clear;
mod collections;
mod declare;
mod deref;
mod editor;
mod load;
mod needs;
mod nested;
mod plain;
mod restore;
mod rules;
mod start;
#[cfg(feature = "std")]
mod statics;
mod template;

pub use core::assert;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, str, usize};
pub use core::result::Result::{self, Ok};

pub use self::bytes::*;
pub use self::clear::*;
pub use self::declare::*;
pub use self::deref::*;
pub use self::editor::*;
pub use self::load::*;
pub use self::needs::*;
pub use self::nested::*;
pub use self::plain::*;
pub use self::restore::*;
pub use self::rules::*;
pub use self::start::*;
#[cfg(feature = "std")]
pub use self::statics::*;
pub use self::template::*;
#[cfg(feature = "_check-invariants")]
pub use crate::pool::check_invariants;
pub use crate::poolable::LostValues;
pub use crate::restorable::Restorable;
pub use crate::{
    Error, Growth, Overflow, Policy, Pool, PoolHandle, Poolable, Snapshot, SpawnArgs, iter,
};
