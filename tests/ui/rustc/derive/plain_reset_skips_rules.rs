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

#[derive(Poolable)]
struct Tuples<T> {
    #[reset]
    timed: (Shield, f32),
    #[reset]
    sides: [(u8, (String, Box<Shield>)); 2],
    // These pass.
    #[reset]
    unknown: (T, Option<Shield>, Vec<Shield>),
    #[reset(required)]
    given: (Shield, f32),
    #[reset(nested)]
    both: (Shield, String),
    #[reset(Default::default())]
    whole: (Shield, f32),
}

fn main() {}
