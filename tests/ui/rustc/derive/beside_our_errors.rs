//! A mistake of ours must not hide those that only rustc can find.

use pool_core::Poolable;

#[derive(Poolable)]
struct Bullet {
    #[reset(nestd)]
    misspelt: String,
    #[reset = true]
    mistyped: u8,
}

fn main() {}
