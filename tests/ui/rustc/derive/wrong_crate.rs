use pool_core::Poolable;

#[derive(Poolable)]
#[poolable(crate = pools)]
struct Bullet(#[reset] u8, #[reset(template)] u8);

fn main() {}
