use pool_core::Poolable;

#[pool_core::poolable]
#[derive(Clone, Poolable)]
struct AttributeFirst(#[reset = -1] i8);

#[derive(Poolable)]
#[poolable]
struct DeriveFirst(#[reset] i8);

fn main() {
    AttributeFirst(0).clone().reset();
}
