//! The pool and its macros inside a real Bevy app.

mod derives;
mod entities;
