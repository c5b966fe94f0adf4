use pool_core::Poolable;

#[derive(Poolable)]
#[repr(C, packed)]
struct Header {
    #[reset(clear)]
    body: Vec<u8>,
    #[reset(template)]
    version: u32,
    #[reset(nested)]
    name: String,
    #[reset(with = |n| *n = 0)]
    length: u64,
}

fn main() {}
