#![deny(unused_must_use)]

fn main() {
    let mut trees = pool_core::pool!(<String>);
    trees.spawn_many(1000, |_, _, tree| tree.push_str("oak"));
}
