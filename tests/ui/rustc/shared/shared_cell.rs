use std::cell::Cell;

use pool_core::{OwnedPooled, Pool, Poolable, Pooled, SharedPool};

#[derive(Poolable)]
struct Unsynced(#[keep] Cell<u8>);

// Keeps the pools' private fields out of the errors.
#[diagnostic::on_unimplemented(message = "`{Self}` is not `Sync`")]
trait IsSync {}
#[diagnostic::do_not_recommend]
impl<T: Sync> IsSync for T {}

fn share(_: &impl IsSync) {}

fn pool(pool: &Pool<Unsynced>) {
    share(pool);
}

fn shared_pool(pool: &SharedPool<Unsynced>) {
    share(pool);
}

fn guard(guard: &Pooled<'_, Unsynced>) {
    share(guard);
}

fn owned_guard(guard: &OwnedPooled<Unsynced>) {
    share(guard);
}

fn main() {}
