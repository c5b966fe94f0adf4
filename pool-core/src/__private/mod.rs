//! What the macros' output calls. Not public API: any release may change it.

mod plain;
mod rules;

pub use core::option::Option::{self, None, Some};
pub use core::primitive::bool;

pub use self::plain::*;
pub use self::rules::*;
pub use crate::Poolable;
