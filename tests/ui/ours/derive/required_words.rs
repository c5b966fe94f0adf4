use pool_core::{Pool, Poolable};

#[derive(Default, Poolable)]
struct Misspelt {
    #[reset(requierd)]
    id: u8,
    #[reset(required, byref)]
    name: String,
    #[reset(by_ref)]
    title: String,
    #[reset(parked = 1)]
    team: u8,
}

// These arguments are still what the struct meant.
fn spawn(pool: &mut Pool<Misspelt>) {
    let _ = pool.spawn_from(MisspeltArgs { id: 1, name: "orc", title: "chief", team: 2 });
}

#[derive(Poolable)]
struct Combined {
    #[reset(required, 3)]
    value: u8,
    #[reset(required, clear)]
    cleared: String,
    #[reset(required, nested, parked = Misspelt::default())]
    nested: Misspelt,
    #[reset(required, required)]
    twice: u8,
    #[reset(required = true)]
    needless_value: u8,
    #[reset(required, parked)]
    no_value: u8,
    #[reset(required, parked = self.value)]
    reads_self: u8,
}

#[derive(Poolable)]
struct Tuple(#[reset(required)] u8);

#[derive(Poolable)]
#[repr(packed)]
struct Packed {
    #[reset(required, by_ref)]
    name: String,
}

#[derive(Poolable)]
#[poolable(args = Order)]
struct NoArguments;

#[derive(Poolable)]
#[poolable(args = orders::Order)]
struct NotAName {
    #[reset(required)]
    id: u8,
}

fn main() {}
