use pool_core::Poolable;

#[derive(Poolable)]
struct Malformed {
    #[reset()]
    empty: u8,
    #[keep(always)]
    keep_with_list: u8,
    #[keep = true]
    keep_with_value: u8,
    #[reset(with)]
    no_function: u8,
    #[reset(with = "zero")]
    quoted: u8,
    #[reset(with: zero)]
    colon: u8,
    #[reset(nested = true)]
    needless_value: String,
    #[reset(max_capacity = 64)]
    no_clear: String,
    #[reset(clear max_capacity = 64)]
    no_comma: String,
    #[reset(1 +)]
    unfinished: u8,
}

fn main() {}
