use pool_core::pool;

const ID: u16 = 3;

pool! {
    Names<String> { stable_id: 1 }
    Paths<Vec<u8>> { stable_id: 2 }
    Bytes<Vec<u8>> { stable_id: 0x01 }

    // None of these is a repeat.
    Constant<String> { stable_id: ID }
    #[cfg(unix)]
    Files<String> { stable_id: 4 }
    #[cfg(not(unix))]
    Files<String> { stable_id: 4 }
}

fn main() {}
