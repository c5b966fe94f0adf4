//! What the macros' output calls. Not public API: any release may change it.

#![allow(missing_docs, missing_debug_implementations)]

mod declare;
mod plain;
mod rules;

pub use core::option::Option::{self, None, Some};
pub use core::primitive::bool;

pub use self::declare::*;
pub use self::plain::*;
pub use self::rules::*;
#[cfg(debug_assertions)]
pub use crate::pool::check_invariants;
pub use crate::{Growth, Overflow, Policy, Pool, Poolable};
