use pool_core::{Poolable, poolable};
#[derive(Poolable)]
#[poolable(default)]
struct I {
    #[reset(template)]
    t: u8,
}
#[poolable(default, on_spawn = Self::s)]
struct A<T> {
    #[reset = -3.0]
    a: f32,
    #[reset]
    v: Vec<T>,
    #[reset]
    n: u8,
    #[reset = "x"]
    s: String,
    #[reset(nested)]
    i: I,
    #[reset(clear, max_capacity = 4)]
    c: Vec<u8>,
    #[reset(with = |x| *x = 1)]
    w: u8,
    #[reset(vec![1])]
    z: Vec<u8>,
    #[keep]
    _k: u8,
}
impl<T> A<T> {
    fn s(&mut self) {}
}
#[test]
fn t() {
    let mut a = A::<u8>::default();
    a.reset();
    assert_eq!(a.a, -3.0);
}
pool_core::pool! { pub As<A<u8>> { max: 4, growth: Growth::Step(2) } static B<Vec<u8>> { factory: || Vec::with_capacity(4) } }
#[test]
fn p() {
    let mut p = As::new();
    let h = p.spawn().unwrap();
    assert_eq!(p[h].a, -3.0);
    assert_eq!((&p).into_iter().count(), 1);
    assert_eq!(B.acquire().unwrap().len(), 0);
    assert_eq!(
        pool_core::pool!(<Vec<u8>> {growth: Fixed, max: 2}).name(),
        "Vec<u8>"
    );
}
