use pool_core::Poolable;

#[derive(Poolable)]
#[poolable(on_spawn_loaded)]
struct Bare;

#[derive(Poolable)]
#[poolable(on_spawn_loaded = "skip")]
struct Quoted;

#[derive(Poolable)]
#[poolable(on_spawn_load = skip)]
struct Misspelt;

#[derive(Poolable)]
#[poolable(on_spawn_loaded = skip, on_spawn_loaded = skip)]
struct Twice;

fn main() {}
