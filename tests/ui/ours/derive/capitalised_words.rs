use pool_core::Poolable;

#[derive(Poolable)]
#[poolable(Default)]
struct Typos {
    #[reset(Clear, max_capacity = 4)]
    c: String,
    #[reset(required, ByRef)]
    d: String,
    #[reset(clear, MaxCapacity = 4)]
    e: String,
}

fn main() {}
