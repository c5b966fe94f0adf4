use pool_core::Poolable;

#[derive(Poolable)]
#[poolable(default)]
struct Named {
    speed: f32,
    #[keep]
    sprite: u32,
    r#type: u8,
    #[cfg_attr(any(), reset)]
    switched_off: u8,
}

#[derive(Poolable)]
struct Tuple(#[reset] u8, Vec<String>);

#[derive(Poolable)]
struct Generic<'a, T> {
    target: &'a T,
}

fn main() {
    Named::default().reset();
    Tuple(0, Vec::new()).reset();
    Generic { target: &0 }.reset();
}
