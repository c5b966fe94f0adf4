use pool_core::Poolable;

#[derive(Poolable)]
union Bits {
    whole: u32,
}

#[derive(Poolable)]
struct Enemy(#[reset(nested)] Bits);

fn main() {}
