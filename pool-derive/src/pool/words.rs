//! Every word that `pool!` accepts.

use crate::common::words::{Words, words};

words! {
    /// Before a pool's name. (`static` is one of Rust's keywords.)
    FormWord, |word| format!("pool! {{ {} LINES<String> {{ max: 64 }} }}", word.name()), {
        /// Gives each thread a `LocalPool` of its own, made when that thread first uses it.
        ThreadLocal: "thread_local",
    }
}

words! {
    /// The options, in the order that messages list them. Every form takes them all: whether a
    /// policy suits a kind of pool is decided by `const` code in `pool-core`.
    OptionWord with ": ", Words::example, {
        /// The objects built at once. By default, the least of 16, `max` and `max_idle`.
        Prewarm: "prewarm" = "64",
        /// What a dry pool adds: nothing (`Fixed`), `prewarm` (`Linear`), `n` (`Step(n)`) or its
        /// capacity (`Double`, the default).
        Growth: "growth" = "Step(16)",
        /// The cap on all objects, live and parked. By default 256, and none for a `static` or a
        /// `thread_local` that is not `Fixed`.
        Max: "max" = "512",
        /// The parked objects to keep: a life that ends beyond it drops its object. Only for a
        /// `static` or a `thread_local`. By default 256 or `prewarm`, whichever is more, and no limit
        /// if the pool has a `max` or is `Fixed`.
        MaxIdle: "max_idle" = "128",
        /// The bytes that large objects may keep between them: a life that ends beyond it drops its
        /// object. Only for a `static` or a `thread_local`. By default 32 MiB, and no limit if the
        /// pool has a `max` or is `Fixed`.
        MaxIdleBytes: "max_idle_bytes" = "64 << 20",
        /// What a spawn does at the cap: `Refuse`, the default, or `RecycleOldest`, which a `static`
        /// or a `thread_local` cannot.
        Overflow: "overflow" = "RecycleOldest",
        /// Tracks spawn order, for `oldest_first`. Not for a `static` or a `thread_local`.
        Ordered: "ordered" = "true",
        /// A `u16` that makes handles the same on every run, for peers that must agree on them. A save
        /// needs none. Pools that share an id accept each other's handles. Not for a `static` or a
        /// `thread_local`.
        StableId: "stable_id" = "1",
        /// Shown in errors and logs. By default, the declared name, or else the type.
        Name: "name" = "\"bullets\"",
        /// A value that each object is cloned from, and that `#[reset(template)]` reads.
        Template: "template" = "Enemy { health: 30 }",
        /// A function that builds each object. It returns the object itself, and cannot fail.
        Factory: "factory" = "|| Vec::with_capacity(4096)",
        /// The path of `pool_core`, when it is renamed or re-exported.
        Crate: "crate" = "path::to::pool_core",
    }
}

pub(super) const GROWTH: Choices = Choices {
    owner: "Growth",
    variants: &["Fixed", "Linear", "Step", "Double"],
};

pub(super) const OVERFLOW: Choices = Choices {
    owner: "Overflow",
    variants: &["Refuse", "RecycleOldest"],
};

/// An enum of `pool-core`, whose variants an option takes without an import.
#[derive(Clone, Copy)]
pub(super) struct Choices {
    pub owner: &'static str,
    pub variants: &'static [&'static str],
}
