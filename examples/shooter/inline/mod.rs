//! The game without pools, and with each buffer inside its object.
//!
//! Every buffer here has a small fixed bound, so it can be an `ArrayVec`. The game then allocates
//! nothing, and leaves pools little to gain.

mod objects;
#[path = "../unpooled.rs"]
#[expect(clippy::duplicate_mod, reason = "the same game, with other objects")]
mod unpooled;

pub use unpooled::Unpooled as Inline;
