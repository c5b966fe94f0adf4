use pool_core::pool;

#[derive(pool_core::Poolable)]
struct Socket;

#[derive(Default)]
struct Plain;

pool! {
    thread_local SOURCELESS<Socket>;
    thread_local UNPOOLABLE<Plain>;
}

fn main() {}
