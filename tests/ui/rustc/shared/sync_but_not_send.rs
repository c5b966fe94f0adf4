//! Sharing a pool moves its objects between threads, so `Sync` objects are not enough.

use std::sync::MutexGuard;

use pool_core::{Poolable, SharedPool};

#[derive(Poolable)]
struct Locked(#[keep] MutexGuard<'static, u8>);

// Keeps the pools' private fields out of the errors.
#[diagnostic::on_unimplemented(message = "`{Self}` is not `Sync`")]
trait IsSync {}
#[diagnostic::do_not_recommend]
impl<T: Sync> IsSync for T {}

fn share(_: &impl IsSync) {}

fn shared_pool(pool: &SharedPool<Locked>) {
    share(pool);
}

fn main() {}
