use pool_core::pool;

fn pools(size: usize) {
    pool!(<String> { max: size });
    println!("{size}");
}

fn main() {}
