use std::rc::Rc;

use pool_core::{OwnedPooled, Pool, Poolable, Pooled, SharedPool};

#[derive(Poolable)]
struct Local(#[keep] Rc<u8>);

// Keeps the pools' private fields out of the errors.
#[diagnostic::on_unimplemented(message = "`{Self}` is not `Send`")]
trait IsSend {}
#[diagnostic::do_not_recommend]
impl<T: Send> IsSend for T {}

fn send(_: impl IsSend) {}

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
