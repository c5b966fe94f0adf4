use std::rc::Rc;

use pool_core::{OwnedPooled, Pool, Poolable, Pooled, SharedPool};

#[derive(Poolable)]
struct Local(#[keep] Rc<u8>);

fn send(_: impl Send) {}

fn pool(pool: Pool<Local>) {
    send(pool);
}

fn shared_pool(pool: SharedPool<Local>) {
    send(pool);
}

fn guard(guard: Pooled<'_, Local>) {
    send(guard);
}

fn owned_guard(guard: OwnedPooled<Local>) {
    send(guard);
}

fn main() {}
