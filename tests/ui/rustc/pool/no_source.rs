use pool_core::pool;

#[derive(pool_core::Poolable)]
struct Socket;

pool! {
    Sockets<Socket>;
    Cloned<Socket> { template: Socket }
    static SHARED<Socket>;
}

fn main() {
    let _ = Sockets::new();
    let _ = pool!(<Socket>);
}
