use std::time::Instant;

use pool_core::Poolable;

#[derive(Default, Poolable)]
struct Health(#[reset = 100] u32);

#[derive(Poolable)]
#[poolable(default)]
struct Request {
    #[reset(required)]
    no_default: Instant,
    #[reset(required)]
    has_rules: Health,
    #[reset(required, parked = 3)]
    wrong_value: f32,
}

#[derive(Poolable)]
struct NotBorrowable {
    #[reset(required, by_ref)]
    id: u32,
}

#[derive(Poolable)]
struct NotOwnedBack {
    #[reset(required, by_ref)]
    name: Box<str>,
}

#[derive(Poolable)]
struct NoArguments {
    #[reset(required, nested)]
    health: Health,
}

fn main() {}
