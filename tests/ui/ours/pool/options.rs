use pool_core::pool;

#[derive(pool_core::Poolable)]
struct Socket;

pool! {
    Typos<String> { prewram: 300, size: 4, growth: Doubel, overflow: Overflow::Recycle }
    Repeated<String> { max: 1, max: 2, template: String::new(), factory: String::new }
    Growths<String> { growth: Step, overflow: "Refuse" }
    Arguments<String> { growth: Double(2), crate: "pool_core" }
    Punctuation<Socket> { max = 4, ordered, factroy: || Socket }
    NoComma<String> { prewarm: 1 max: 4 }
    Halves<String> { prewarm 1, max: }
    #[derive(Debug)]
    Derived<String>;
}

fn main() {
    Typos::new().spawn().unwrap();
    Punctuation::new().spawn().unwrap();
}
