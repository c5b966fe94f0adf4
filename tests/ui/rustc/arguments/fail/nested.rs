use std::cell::RefCell;
use std::sync::{Mutex, RwLock};

use pool_core::{Poolable, pool};

#[derive(Default, Poolable)]
struct Label {
    #[reset(required)]
    size: u8,
}

#[derive(Default, Poolable)]
struct Sign {
    #[reset(nested)]
    direct: Label,
    #[reset(nested)]
    boxed: Box<Label>,
    #[reset(nested)]
    array: [Label; 2],
    #[reset(nested)]
    slice: Box<[Label]>,
    #[reset(nested)]
    tuple: (String, Label),
    #[reset(nested)]
    locked: Mutex<RwLock<RefCell<Label>>>,
}

#[derive(Poolable)]
#[poolable(default)]
enum State {
    #[reset]
    Shown(#[reset(nested)] Label),
}

fn main() {
    let _ = pool!(<Sign>).spawn();
    let _ = pool!(<State>).spawn();
}
