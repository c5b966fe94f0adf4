use pool_core::pool;

#[derive(Default)]
struct Bullet;

pool! { Bullets<Bullet>; }

fn main() {
    let _ = pool!(<Option<String>>);
    let _ = <Bullet as pool_core::Poolable>::USES_TEMPLATE;
}
