use pool_core::Poolable;

#[derive(Poolable)]
struct Limits {
    #[reset(shrink_to = 64)]
    no_clear: String,
    #[reset(clear, shrink_to)]
    no_value: String,
    #[reset(clear, max_capacity = 64, shrink_to = 8)]
    both: String,
}

#[derive(Poolable)]
struct Bytes {
    #[reset(max_bytes = 64)]
    no_rule: String,
    #[reset(required, by_ref, max_bytes = 64)]
    another_rule: String,
    #[reset(nested, max_bytes)]
    no_value: String,
    #[reset(nested, max_bytes = "64")]
    quoted: String,
    #[reset(nested, max_byte = 64)]
    misspelt: String,
    #[reset(nested, max_bytes = 64, max_bytes = 8)]
    twice: String,
    #[reset(clear, max_capacity = 64, max_bytes = 8)]
    both: String,
    #[reset(nested, max_capacity = 64)]
    wrong_limit: String,
}

fn main() {}
