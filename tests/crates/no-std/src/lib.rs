//! The macros in a crate without `std`.

#![no_std]
#![deny(warnings)]

extern crate alloc;

#[path = "../../every_form.rs"]
pub mod every_form;
