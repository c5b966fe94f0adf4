use pool_core::Poolable;

#[derive(Poolable)]
#[poolable(defualt)]
struct Bullet {
    forgotten: u8,
    #[reset(nestd)]
    misspelt: String,
}

fn main() {}
