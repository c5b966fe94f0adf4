//! A value is also compared with a new object's, or computed again. Each mistake still shows once.

use pool_core::Poolable;

#[derive(Poolable)]
struct Bullet {
    #[reset = 3]
    constant: f32,
    #[reset(MISSING)]
    unknown: u32,
    #[reset = "text"]
    text: u32,
    #[reset(String::new())]
    computed: u32,
    #[reset(missing())]
    unknown_call: u32,
}

fn main() {}
