use pool_core::pool;

struct Level;

impl Level {
    const SIZE: usize = 4;

    fn pools() {
        pool!(<String> { max: Self::SIZE });
    }
}

fn main() {}
