use pool_core::pool;

pool! {
    thread_local static BOTH<String>;
    static thread_local REVERSED<String>;
    thread_local mut MUTABLE<String>;
    thread_local TYPO<String> { maxidle: 4 }
    thread_local NUMBERED<String> { name: 3 }
}

fn main() {
    BOTH.acquire().unwrap();
    TYPO.with(|pool| pool.stats());
}
