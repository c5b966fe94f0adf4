use pool_core::Poolable;

#[derive(Poolable)]
#[poolable(clone = true)]
enum State {
    #[reset]
    Closed,
    Open(u16),
}

fn main() {
    let _ = State::Open(80).clone();
}
