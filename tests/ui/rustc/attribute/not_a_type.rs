use pool_core::poolable;

#[poolable]
fn not_a_struct() {}

fn main() {
    not_a_struct();
}
