pool_core::pool! { thread_local LINES<String>; }

fn main() {
    let line = LINES.acquire().unwrap();
    std::thread::spawn(move || drop(line));
}
