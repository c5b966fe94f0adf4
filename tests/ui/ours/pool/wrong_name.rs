pool_core::pool! { Literal<String> { name: 3 } }

fn main() {}
