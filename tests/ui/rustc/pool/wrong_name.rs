use pool_core::pool;

const THREE: u8 = 3;

pool! {
    Constant<String> { name: THREE }
    Owned<String> { name: format!("{THREE}") }
    thread_local LOCAL<String> { name: THREE }
}

fn main() {}
