use pool_core::Poolable;

#[derive(Poolable)]
#[poolable(defualt)]
struct Bullet {
    forgotten: u8,
    #[reset(nestd)]
    misspelt: String,
    #[reset = true]
    mistyped: u8,
}

fn main() {}
