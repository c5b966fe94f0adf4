use pool_core::Poolable;

struct Socket;

#[derive(Poolable)]
#[poolable(clone)]
struct Connection(#[keep] Socket);

#[derive(Poolable)]
#[poolable(clone)]
enum State {
    #[reset]
    Closed,
    Open(Socket),
}

#[derive(Clone, Poolable)]
#[poolable(clone)]
struct Twice;

fn main() {}
