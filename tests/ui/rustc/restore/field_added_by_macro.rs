use add_field::add_field;
use pool_core::restorable::Restorable;

#[derive(Restorable)]
#[add_field(unseen: u32,)]
struct World {
    #[restore(clone)]
    frame: u32,
}

fn main() {}
