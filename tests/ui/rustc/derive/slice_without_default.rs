use pool_core::Poolable;

#[derive(Poolable)]
struct Row(#[reset] String);

type Rows = Box<[Row]>;

#[derive(Poolable)]
struct Page {
    #[reset(nested)]
    rows: Box<[Row]>,
    #[reset(nested)]
    aliased: Rows,
    #[reset(nested)]
    an_array_needs_none: [Row; 2],
}

fn main() {}
