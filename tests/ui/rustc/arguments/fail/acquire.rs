use std::rc::Rc;
use std::sync::Arc;

use pool_core::{LocalPool, Policy, Poolable, SharedPool, pool};

#[derive(Default, Poolable)]
struct Request {
    #[reset(required)]
    id: u8,
}

pool! { thread_local REQUESTS<Request> }

fn main() {
    let shared = Arc::new(SharedPool::<Request>::new("shared", Policy::new()).unwrap());
    let _ = shared.acquire();
    let _ = shared.acquire_with(|_| {});
    let _ = shared.acquire_owned();
    let _ = shared.acquire_owned_with(|_| {});
    let local = Rc::new(LocalPool::<Request>::new("local", Policy::new()).unwrap());
    let _ = local.acquire();
    let _ = local.acquire_with(|_| {});
    let _ = local.acquire_owned();
    let _ = local.acquire_owned_with(|_| {});
    let _ = REQUESTS.acquire();
    let _ = REQUESTS.acquire_with(|_| {});
}
