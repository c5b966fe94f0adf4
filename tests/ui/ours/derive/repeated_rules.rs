use pool_core::Poolable;

#[derive(Poolable)]
struct Repeated {
    #[reset]
    #[keep]
    conflicting: u8,
    #[reset]
    #[reset]
    twice: u8,
    #[reset(clear, template)]
    in_one_list: String,
    #[reset(clear, max_capacity = 1, max_capacity = 2)]
    two_limits: String,
    #[keep]
    #[r#reset]
    raw: u8,
}

fn main() {}
