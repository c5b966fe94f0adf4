//! A forgotten import draws no error about the generated code, under any rule.

use pool_core::Poolable;

#[derive(Poolable)]
struct Enemy {
    #[reset]
    plain: HashMap<u8, u8>,
    #[reset = 1]
    value: NonZeroU8,
    #[reset(clear)]
    cleared: VecDeque<u8>,
    #[reset(clear, max_capacity = 8)]
    capped: Box<Vec<Duration>>,
    #[reset(template)]
    copied: Rc<u8>,
    #[reset(nested)]
    nested: PathBuf,
    #[keep]
    kept: Instant,
}

fn main() {}
