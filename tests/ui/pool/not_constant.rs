use pool_core::pool;

struct Level;

impl Level {
    const SIZE: usize = 4;

    fn pools(size: usize) {
        pool!(<String> { max: Self::SIZE });
        pool!(<String> { max: size });
        println!("{size}");
    }
}

fn main() {}
