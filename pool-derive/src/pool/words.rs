//! Every word that `pool!` accepts. The parser, its messages and the editor's hints read these
//! lists and no others.

use crate::common::hints::Word;

/// Before a pool's name, asks for a `LocalPool` on each thread. (`static` is one of Rust's keywords.)
pub(super) const THREAD_LOCAL: &str = "thread_local";

pub(super) fn thread_local() -> Word {
    Word {
        name: THREAD_LOCAL,
        docs: "Gives each thread a `LocalPool` of its own, made when that thread first uses it.",
        example: format!("pool! {{ {THREAD_LOCAL} LINES<String> {{ max: 64 }} }}"),
    }
}

pub(super) struct OptionWord {
    pub name: &'static str,
    pub takes: Takes,
    example: &'static str,
    docs: &'static str,
}

/// Each option has the docs that an editor shows, its name, an example, and what it takes.
macro_rules! options {
    ($($(#[doc = $docs:literal])+ $name:literal: $example:literal, $takes:expr;)+) => {
        &[$(OptionWord {
            name: $name,
            takes: $takes,
            example: $example,
            docs: concat!($($docs, "\n"),+),
        }),+]
    };
}

/// The options, in the order that messages list them. Every form takes them all: whether a policy
/// suits a kind of pool is decided by `const` code in `pool-core`.
pub(super) const OPTIONS: &[OptionWord] = options! {
    /// The objects built at once. By default, the least of 16, `max` and `max_idle`.
    "prewarm": "64", Takes::Constant;
    /// What a dry pool adds: nothing (`Fixed`), `prewarm` (`Linear`), `n` (`Step(n)`) or its
    /// capacity (`Double`, the default).
    "growth": "Step(16)", Takes::Choice(GROWTH);
    /// The cap on all objects, live and parked. By default, 256.
    "max": "512", Takes::Constant;
    /// The parked objects to keep: a life that ends beyond it drops its object. Only for a `static`
    /// or a `thread_local`. By default there is no limit.
    "max_idle": "128", Takes::Constant;
    /// What a spawn does at the cap: `Refuse`, the default, or `RecycleOldest`, which a `static` or
    /// a `thread_local` cannot.
    "overflow": "RecycleOldest", Takes::Choice(OVERFLOW);
    /// Tracks spawn order, for `oldest_first`. Not for a `static` or a `thread_local`.
    "ordered": "true", Takes::Constant;
    /// A `u16` that makes handles the same on every run, so that they can be saved. Pools that
    /// share an id accept each other's handles. Not for a `static` or a `thread_local`.
    "stable_id": "1", Takes::Constant;
    /// Shown in errors and logs. By default, the declared name, or else the type.
    "name": "\"bullets\"", Takes::Name;
    /// A value that each object is cloned from, and that `#[reset(template)]` reads.
    "template": "Enemy { health: 30 }", Takes::Template;
    /// A function that builds each object. It returns the object itself, and cannot fail.
    "factory": "|| Vec::with_capacity(4096)", Takes::Factory;
    /// The path of `pool_core`, when it is renamed or re-exported.
    "crate": "path::to::pool_core", Takes::CratePath;
};

pub(super) fn documented() -> Vec<Word> {
    let word = |option: &OptionWord| Word {
        name: option.name,
        docs: option.docs,
        example: format!("{}: {}", option.name, option.example),
    };
    OPTIONS.iter().map(word).collect()
}

const GROWTH: Choices = Choices {
    owner: "Growth",
    variants: &["Fixed", "Linear", "Step", "Double"],
};

const OVERFLOW: Choices = Choices {
    owner: "Overflow",
    variants: &["Refuse", "RecycleOldest"],
};

/// What follows an option's colon.
#[derive(Clone, Copy)]
pub(super) enum Takes {
    /// The argument for the setter of `Policy` that has the option's name.
    Constant,
    /// The same, where a variant may also be named without an import.
    Choice(Choices),
    Name,
    Template,
    Factory,
    CratePath,
}

/// An enum of `pool-core`.
#[derive(Clone, Copy)]
pub(super) struct Choices {
    pub owner: &'static str,
    pub variants: &'static [&'static str],
}
