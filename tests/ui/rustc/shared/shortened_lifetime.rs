//! Any of these would let a short borrow into a pool whose next user takes it for `'static`.

use pool_core::{OwnedPooled, Pooled, SharedPool};

type Words<'a> = Vec<&'a str>;

fn pool<'a>(pool: &'a SharedPool<Words<'static>>) -> &'a SharedPool<Words<'a>> {
    pool
}

fn guard<'a>(guard: Pooled<'a, Words<'static>>) -> Pooled<'a, Words<'a>> {
    guard
}

fn owned_guard<'a>(guard: OwnedPooled<Words<'static>>) -> OwnedPooled<Words<'a>> {
    guard
}

fn main() {}
