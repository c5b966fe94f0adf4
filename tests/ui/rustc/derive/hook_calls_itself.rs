use pool_core::Poolable;

// With no method of its own, the name finds the trait's method, which would call itself.
#[derive(Poolable)]
#[poolable(on_spawn = Self::on_spawn)]
struct NoSuchMethod;

#[derive(Poolable)]
#[poolable(on_spawn_loaded = Self::on_spawn_loaded)]
struct Loaded;

fn main() {}
