use pool_core::{Policy, SharedPool};

fn main() {
    let lines = SharedPool::<String>::new("lines", Policy::new()).unwrap();
    let line = lines.acquire().unwrap();
    drop(lines);
    drop(line);
}
