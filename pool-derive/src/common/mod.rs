//! What the three macros share.

pub(crate) mod attrs;
pub(crate) mod depth;
pub(crate) mod errors;
pub(crate) mod hints;
pub(crate) mod host;
pub(crate) mod list;
pub(crate) mod precedence;
pub(crate) mod spelling;
pub(crate) mod tokens;
