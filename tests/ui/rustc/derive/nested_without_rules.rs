use std::rc::Rc;
use std::time::Instant;

use pool_core::Poolable;

struct Mine;

#[derive(Poolable)]
struct Holder {
    #[reset(nested)]
    option: Option<String>,
    #[reset(nested)]
    number: u32,
    #[reset(nested)]
    shared: Rc<String>,
    #[reset(nested)]
    borrowed: &'static str,
    #[reset(nested)]
    foreign: Instant,
    #[reset(nested)]
    mine: Mine,
}

fn main() {}
