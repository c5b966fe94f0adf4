//! What the macros share. Nothing here knows any macro's words.

// Reading the input.
pub(crate) mod attrs;
pub(crate) mod depth;
pub(crate) mod input;
pub(crate) mod list;
pub(crate) mod options;
pub(crate) mod precedence;
pub(crate) mod words;

// Judging it.
pub(crate) mod errors;
pub(crate) mod fields;
pub(crate) mod spelling;

// Writing the output.
pub(crate) mod generated_struct;
pub(crate) mod generics;
pub(crate) mod spans;
pub(crate) mod tokens;

// In an editor.
pub(crate) mod hints;
pub(crate) mod host;
mod repair;
