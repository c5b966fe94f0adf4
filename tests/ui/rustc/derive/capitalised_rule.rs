use pool_core::Poolable;

#[derive(Poolable)]
struct Typos {
    #[reset(Clear)]
    a: String,
    #[reset(NESTED)]
    b: String,
}

fn main() {}
