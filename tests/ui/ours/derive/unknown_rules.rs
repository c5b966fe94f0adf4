use pool_core::Poolable;

#[derive(Poolable)]
struct Typos {
    #[reset(claer, max_capacity = 64)]
    swapped: Vec<u8>,
    #[reset(clear, max_capcity = 64)]
    dropped: Vec<u8>,
    #[reset(default)]
    habit: u8,
    #[reset(skip)]
    other_habit: u8,
    #[reset(value = 3)]
    named_value: u8,
    #[reset(speed)]
    lone_word: u8,
    #[reset(using = zero)]
    unknown_key: u8,
}

fn main() {}
