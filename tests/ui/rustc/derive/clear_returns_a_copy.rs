use pool_core::Poolable;

#[derive(Clone, Copy)]
struct Mask(u8);

impl Mask {
    fn clear(self) -> Self {
        Self(0)
    }
}

#[derive(Poolable)]
struct Tile(#[reset(clear)] Mask);

fn main() {}
