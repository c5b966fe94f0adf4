use pool_core::Poolable;

#[derive(Default, Poolable)]
struct Health<T> {
    #[reset = 100]
    points: u32,
    #[keep]
    unit: T,
}

type Shield = Health<()>;

#[derive(Poolable)]
#[poolable(default)]
struct Enemy<T> {
    #[reset]
    health: Health<T>,
    #[reset]
    shield: Shield,
}

#[derive(Poolable)]
#[repr(packed)]
struct Packed(#[reset] Shield);

fn main() {}
