//! The macros under every strict lint. Under `forbid`, an `#[allow]` of theirs is an error too.

// With the standard prelude, the imports of `every_form.rs` would be redundant.
#![no_std]
#![deny(warnings, clippy::all, clippy::pedantic, clippy::nursery)]
#![forbid(
    absolute_paths_not_starting_with_crate,
    dead_code,
    deprecated,
    elided_lifetimes_in_paths,
    explicit_outlives_requirements,
    let_underscore_drop,
    macro_use_extern_crate,
    meta_variable_misuse,
    missing_copy_implementations,
    missing_debug_implementations,
    missing_docs,
    non_ascii_idents,
    non_camel_case_types,
    non_local_definitions,
    non_snake_case,
    non_upper_case_globals,
    private_bounds,
    private_interfaces,
    redundant_imports,
    redundant_lifetimes,
    single_use_lifetimes,
    trivial_casts,
    trivial_numeric_casts,
    unnameable_types,
    unreachable_code,
    unreachable_pub,
    unsafe_code,
    unused_braces,
    unused_import_braces,
    unused_imports,
    unused_lifetimes,
    unused_mut,
    unused_parens,
    unused_qualifications,
    unused_results,
    unused_variables,
    variant_size_differences
)]
#![forbid(
    clippy::allow_attributes,
    clippy::expect_used,
    clippy::indexing_slicing,
    clippy::panic,
    clippy::shadow_reuse,
    clippy::shadow_unrelated,
    clippy::wildcard_imports
)]

extern crate alloc;

#[path = "../../every_form.rs"]
pub mod every_form;

pool_core::pool! {
    /// A static.
    pub static SHARED<every_form::Part> { max: 2 }
    /// A pool for each thread.
    pub thread_local LOCAL<every_form::Part> { max: 2, max_idle: 1 }
}
