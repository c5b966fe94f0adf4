//! Every word that `#[restore(...)]` takes.

use crate::common::words::{Words, words};

pub(super) const ATTRIBUTE: &str = "restore";

fn usage(word: impl Words) -> String {
    format!("#[{ATTRIBUTE}({})]", word.example())
}

words! {
    /// A word on a field. All but `attr` are rules.
    FieldWord, usage, {
        /// Saves and restores the field by its own `Restorable`: a pool, a struct that derives it,
        /// or a `Box`, array or `Vec` of these.
        Nested: "nested",
        /// Copies the field to and from the snapshot, with `clone_from`.
        Clone: "clone",
        /// Leaves the field out of the snapshot, and alone in a restore.
        Skip: "skip",
        /// Puts these attributes on the snapshot's field.
        Attr: "attr" = "(serde(default))",
    }
}

words! {
    /// An option on the struct.
    OptionWord, usage, {
        /// Derives these traits for the snapshot.
        Derive: "derive" = "(Clone, Debug)",
        /// Puts these attributes on the snapshot.
        Attr: "attr" = "(serde(deny_unknown_fields))",
        /// Names the snapshot, in place of `{Name}Snapshot`.
        Snapshot: "snapshot" = "Name",
        /// The path of `pool_core`, when it is renamed or re-exported.
        Crate: "crate" = "path::to::pool_core",
    }
}
