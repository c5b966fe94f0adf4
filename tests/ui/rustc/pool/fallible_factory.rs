use pool_core::{Policy, Pool, Poolable, SharedPool, pool};

#[derive(Poolable)]
struct Socket;

fn open() -> Result<Socket, std::io::Error> {
    Ok(Socket)
}

pool! { Sockets<Socket> { factory: || open() } }

fn main() {
    let _ = Pool::from_fn("sockets", Policy::new(), open);
    let _ = SharedPool::from_fn("sockets", Policy::new(), || open().ok());
    let _ = pool!(<Result<Socket, std::io::Error>> { factory: open });
}
