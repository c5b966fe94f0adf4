//! Which format a deserializer reads, since no one way of asking for a value suits them all.
//!
//! To take a value both bare and quoted, we must ask for whatever is there. But some formats, such
//! as XML and serde-json-core, can only give the type that is asked for, and RON gives a variant's
//! name only when asked for an enum. The config crate is the opposite: asked for an enum, it refuses
//! all but the exact names before we see them, and panics on a `Step` with no size. A deserializer
//! can be asked only once, and serde has no way to tell these apart.

use core::any::type_name;

use serde::Deserializer;

#[derive(PartialEq)]
pub(super) enum Format {
    /// Gives whatever is there.
    SelfDescribing,
    /// The same, except for a variant's name.
    Ron,
    /// Is asked for the type that we wrote, which is always safe.
    Other,
}

impl Format {
    /// Goes by the error's type, which a wrapper such as serde_path_to_error keeps.
    pub(super) fn of<'de, D: Deserializer<'de>>(_: &D) -> Self {
        match type_name::<D::Error>().split("::").next() {
            Some("config" | "envy" | "serde_json" | "toml" | "toml_edit") => Self::SelfDescribing,
            Some("ron") => Self::Ron,
            _ => Self::Other,
        }
    }
}
