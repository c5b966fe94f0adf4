use std::cell::Cell;

use pool_core::{Poolable, pool};

#[derive(Default, Poolable)]
struct Counter(#[reset] Cell<u8>);

pool! { static COUNTERS<Counter>; }

fn main() {}
