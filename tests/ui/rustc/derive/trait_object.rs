use pool_core::Poolable;

trait Brain: Poolable {}

fn think(_: &dyn Brain) {}

fn main() {}
