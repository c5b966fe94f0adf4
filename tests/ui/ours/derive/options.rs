use pool_core::Poolable;

#[derive(Poolable)]
#[poolable(on_spwan = Self::begin, debug, default = true)]
#[poolable(on_despawn = "Self::end", crate)]
#[poolable(default)]
struct Wrong;

#[derive(Poolable)]
#[poolable(on_spawn(Self::begin), on_despawn = |_| (), Default)]
#[poolable(rename(Other), crate = Self)]
#[poolable()]
struct AlsoWrong;

fn main() {
    Wrong::default().reset();
}
