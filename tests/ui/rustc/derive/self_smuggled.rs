use pool_core::Poolable;

// The search for `self` cannot see these, but hygiene stops them.
macro_rules! show {
    ($text:literal) => {
        format!($text)
    };
}

#[derive(Debug, Poolable)]
struct Player {
    #[reset(show!("{self:?}"))]
    label: String,
    #[reset(template)]
    score: u32,
    #[reset(__template.unwrap().score)]
    best: u32,
}

fn main() {}
