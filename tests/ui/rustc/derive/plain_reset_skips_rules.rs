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

#[derive(Poolable)]
struct Wrapped {
    #[reset]
    boxed: Box<Shield>,
    #[reset]
    pair: [Shield; 2],
    #[reset]
    cell: std::cell::RefCell<Shield>,
    #[reset]
    lock: std::sync::Mutex<Box<Shield>>,
    #[reset(required)]
    given: std::sync::RwLock<Shield>,
}

fn main() {}
