use add_field::add_field;
use pool_core::Poolable;

#[add_field(seen: u32,)]
#[derive(Poolable)]
struct Above {
    #[reset]
    score: u32,
}

fn main() {}
