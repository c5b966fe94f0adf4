use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use pool_core::Poolable;

#[derive(Default)]
struct Body {
    bytes: Vec<u8>,
    owner: String,
}

impl Deref for Body {
    type Target = Vec<u8>;

    fn deref(&self) -> &Vec<u8> {
        &self.bytes
    }
}

impl DerefMut for Body {
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.bytes
    }
}

#[derive(Poolable)]
#[poolable(default)]
struct Request {
    #[reset(clear)]
    body: Body,
    #[reset(clear, max_capacity = 64)]
    boxed: Box<Body>,
    #[reset(clear)]
    no_clear_at_all: Rc<std::cell::RefCell<String>>,
    #[reset(clear)]
    nor_here: Rc<str>,
}

fn main() {}
