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

fn main() {}
