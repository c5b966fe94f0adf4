use pool_core::Poolable;

#[derive(Default, Poolable)]
enum State {
    #[default]
    Idle,
    Chasing(#[reset] u32),
}

#[derive(Poolable)]
union Bits {
    whole: u32,
}

#[derive(Poolable)]
struct Enemy(#[reset] State, #[reset(nested)] Bits);

fn main() {}
