//! The macros in a crate on edition 2015.

#![deny(warnings)]

extern crate alloc;
extern crate pool_core;

#[path = "../../every_form.rs"]
pub mod every_form;

pool_core::pool! {
    /// A static.
    pub static SHARED<every_form::Part> { max: 2 }
    /// A pool for each thread.
    pub thread_local LOCAL<every_form::Part> { max: 2, max_idle: 1 }
}
