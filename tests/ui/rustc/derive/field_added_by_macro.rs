use add_field::add_field;
use pool_core::Poolable;

#[derive(Poolable)]
#[add_field(unseen: u32,)]
struct Below {
    #[reset]
    score: u32,
}

#[derive(Poolable)]
#[add_field(unseen: u32,)]
#[poolable(keep_variant)]
enum InVariant {
    Last {
        #[reset]
        score: u32,
    },
}

#[derive(Poolable)]
#[add_field(unseen: u32,)]
struct WasEmpty {}

#[derive(Poolable)]
#[add_field(unseen: u32,)]
#[poolable(default, clone)]
struct Built {
    #[reset]
    score: u32,
}

fn main() {}
