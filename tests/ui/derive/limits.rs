use std::collections::BTreeSet;

use pool_core::Poolable;

#[derive(Poolable)]
struct Limits {
    #[reset(shrink_to = 64)]
    no_clear: String,
    #[reset(clear, shrink_to)]
    no_value: String,
    #[reset(clear, max_capacity = 64, shrink_to = 8)]
    both: String,
    #[reset(clear, shrink_to = 0.5)]
    not_a_size: String,
    #[reset(clear, shrink_to = 64)]
    cannot_shrink: BTreeSet<u8>,
}

fn main() {}
