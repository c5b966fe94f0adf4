use pool_core::Poolable;

#[derive(Poolable)]
#[reset]
struct Misplaced<#[keep] T> {
    #[poolable(default)]
    #[keep]
    value: T,
}

fn main() {}
