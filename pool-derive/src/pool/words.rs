//! Every word that `pool!` accepts. The parser and its messages read these lists and no others.

/// Before a pool's name, asks for a `LocalPool` on each thread. (`static` is one of Rust's keywords.)
pub(super) const THREAD_LOCAL: &str = "thread_local";

/// The options, in the order that messages list them. Every form takes them all: whether a policy
/// suits a kind of pool is decided by `const` code in `pool-core`.
pub(super) const OPTIONS: [(&str, Takes); 11] = [
    ("prewarm", Takes::Constant),
    ("growth", Takes::Choice(GROWTH)),
    ("max", Takes::Constant),
    ("max_idle", Takes::Constant),
    ("overflow", Takes::Choice(OVERFLOW)),
    ("ordered", Takes::Constant),
    ("stable_id", Takes::Constant),
    ("name", Takes::Name),
    ("template", Takes::Template),
    ("factory", Takes::Factory),
    ("crate", Takes::CratePath),
];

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
