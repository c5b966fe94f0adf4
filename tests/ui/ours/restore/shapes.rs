use pool_core::Pool;
use pool_core::restorable::Restorable;

#[derive(Restorable)]
struct Tuple(#[restore(nested)] Pool<String>);

#[derive(Restorable)]
struct Unit;

#[derive(Restorable)]
enum Screen<T> {
    Playing { level: T },
}

#[derive(Restorable)]
union Bits {
    number: u8,
}

#[derive(Restorable)]
#[repr(packed)]
struct Packed {
    #[restore(nested)]
    names: Pool<String>,
}

// A refused type adds no errors where it is used.
#[derive(Restorable)]
struct World {
    #[restore(nested)]
    tuple: Tuple,
}

fn main() {}
