use std::collections::BTreeSet;

use pool_core::Poolable;

#[derive(Poolable)]
struct Limits {
    #[reset(clear, shrink_to = 0.5)]
    not_a_size: String,
    #[reset(clear, shrink_to = 64)]
    cannot_shrink: BTreeSet<u8>,
}

#[derive(Poolable)]
struct NoDefault(#[reset] String);

#[derive(Default)]
struct NoRules;

impl NoRules {
    fn clear(&mut self) {}
}

#[derive(Poolable)]
struct Bytes {
    #[reset(nested, max_bytes = 0.5)]
    not_a_size: String,
    #[reset(nested, max_bytes = 64)]
    no_default: NoDefault,
    #[reset(nested, max_bytes = 64)]
    nested_without_rules: NoRules,
    #[reset(clear, max_bytes = 64)]
    cleared_without_rules: NoRules,
}

#[derive(Poolable)]
struct NoClear(#[reset(clear, max_bytes = 64)] [String; 2]);

fn main() {}
