use pool_core::pool;

pool! {
    NoType { max: 4 }
    Unclosed<String { max: 4 }
    pub struct Keyword<String>;
    Comma<String> { max: 4 },
    Parentheses<String>(max: 4);
    type Alias<String>;
    static mut MUTABLE<String>;
    Fine<String>;
}

fn main() {
    Fine::new().spawn().unwrap();
    Keyword::new().spawn().unwrap();
    pool!(<>).spawn().unwrap();
    pool!(<String>, max: 4).spawn().unwrap();
}
