use pool_core::{Poolable, poolable};

#[pool_core::poolable]
#[derive(Clone, Poolable)]
struct AttributeFirst(#[reset = -1] i8);

#[derive(Poolable)]
#[poolable]
struct DeriveFirst(#[reset] i8);

#[poolable]
fn not_a_struct() {}

fn main() {
    AttributeFirst(0).clone().reset();
    not_a_struct();
}
