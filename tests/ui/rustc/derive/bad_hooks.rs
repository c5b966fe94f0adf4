use pool_core::Poolable;

#[derive(Poolable)]
#[poolable(on_spawn = Self::begin, on_despawn = Self::end)]
struct WrongSignature;

impl WrongSignature {
    fn begin(&mut self, _frame: u32) {}

    fn end(&mut self) -> bool {
        true
    }
}

fn main() {}
