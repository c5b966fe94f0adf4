use pool_core::Poolable;

#[derive(Poolable)]
struct WrongSignatures {
    #[reset(with = two)]
    a: u32,
    #[reset(with = none)]
    b: u32,
    #[reset(with = by_value)]
    c: u32,
    #[reset(with = other_type)]
    d: u32,
    #[reset(with = returns)]
    e: u32,
    #[reset(with = || {})]
    f: u32,
    #[reset(with = |n| *n + 1)]
    g: u32,
    #[reset(with = NOT_A_FUNCTION)]
    h: u32,
    #[reset(clear)]
    i: Canvas,
}

const NOT_A_FUNCTION: u32 = 0;

fn two(_: &mut u32, _: u32) {}
fn none() {}
fn by_value(_: u32) {}
fn other_type(_: &mut String) {}
fn returns(_: &mut u32) -> Result<(), u32> {
    Ok(())
}

struct Canvas;

impl Canvas {
    fn clear(&mut self, _colour: u32) {}
}

fn main() {}
