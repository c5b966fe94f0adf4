use pool_core::pool;

const WAVE: usize = 300;

pool! {
    Empty<String> { max: 0 }
    Endless<String> { max: usize::MAX }
    Overfull<String> { prewarm: 64, max: 32 }
    AboveDefault<String> { prewarm: WAVE }
    FixedEmpty<String> { growth: Fixed, prewarm: 0 }
    FixedTwice<String> { growth: Fixed, prewarm: 3, max: 4 }
    Stuck<String> { growth: Step(0) }
    static RECYCLING<String> { overflow: RecycleOldest }
    static ORDERED<String> { ordered: true }
    static STABLE<String> { stable_id: 1 }
    Idle<String> { max_idle: 4 }
    static FIXED_IDLE<String> { growth: Fixed, max_idle: 4 }
    thread_local OVERWARM<String> { prewarm: 8, max_idle: 4 }
    thread_local LOCAL_RECYCLING<String> { overflow: RecycleOldest }
    thread_local LOCAL_STABLE<String> { stable_id: 2 }
    IdleBytes<String> { max_idle_bytes: 1 << 20 }
}

fn never_called<T: pool_core::Poolable + Default>() {
    pool!(<T> { prewarm: WAVE, max: WAVE - 1 });
}

fn main() {
    Empty::new().spawn().unwrap();
    RECYCLING.acquire().unwrap();
}
