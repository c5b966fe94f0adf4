use std::collections::BTreeSet;

use pool_core::Poolable;

#[derive(Poolable)]
struct Limits {
    #[reset(clear, shrink_to = 0.5)]
    not_a_size: String,
    #[reset(clear, shrink_to = 64)]
    cannot_shrink: BTreeSet<u8>,
}

fn main() {}
