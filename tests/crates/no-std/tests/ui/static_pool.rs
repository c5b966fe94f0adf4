pool_core::pool! {
    static BUFFERS<Vec<u8>> { max: 64 }
}

fn main() {}
