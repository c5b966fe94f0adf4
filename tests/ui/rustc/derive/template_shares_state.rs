use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};

use pool_core::Poolable;

type Jar<T> = Arc<Mutex<Vec<T>>>;

#[derive(Poolable)]
#[poolable(default)]
struct Session<T> {
    #[reset(template)]
    cookies: Jar<T>,
    #[reset(template)]
    user: Option<Arc<RwLock<String>>>,
    #[reset(template)]
    name_that_nothing_can_change: Arc<String>,
}

#[derive(Poolable)]
enum Widget {
    #[reset]
    Open(#[reset(template)] Rc<Cell<u8>>, #[reset(template)] Rc<RefCell<u8>>),
    Closed,
}

fn main() {}
