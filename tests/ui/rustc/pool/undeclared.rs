//! A pool that could not be declared adds no errors where it is used. Older compilers report those.

pool_core::pool! { NoType { max: 4 } }

fn main() {
    NoType::new().spawn().unwrap();
}
