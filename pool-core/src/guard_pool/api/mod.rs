//! The public methods of both guard pools and of their four guards, written once, by job.
//!
//! These are macros, and not one generic type, so that users see plain types in docs and errors.
//! Each expects its pool to have a field `engine`, and uses the imports where it is called.

mod acquire;
mod capacity;
mod counters;
mod create;
mod guard;

pub(crate) use self::acquire::acquire;
pub(crate) use self::capacity::capacity;
pub(crate) use self::counters::counters;
pub(crate) use self::create::create;
pub(crate) use self::guard::guard;
