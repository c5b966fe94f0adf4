pool_core::pool! { static WORDS<Vec<&'static str>>; }

fn main() {
    let text = String::from("gone at the end of main");
    WORDS.acquire().unwrap().push(&text);
}
