pool_core::pool! {
    thread_local BUFFERS<Vec<u8>> { max: 64 }
}

fn main() {}
