use pool_core::Poolable;

#[derive(Poolable)]
#[poolable(default, clone)]
enum Neither {
    Idle,
    Chasing(#[reset] u32),
}

#[derive(Poolable)]
struct Enemy(#[reset] Neither, #[reset(nested)] Neither);

#[derive(Poolable)]
enum Twice {
    #[reset]
    Idle,
    #[reset]
    Chasing(u32),
}

#[derive(Poolable)]
#[poolable(keep_variant)]
enum Both {
    #[reset]
    Idle,
    Chasing(u32),
}

#[derive(Poolable)]
#[poolable(keep_variant, default)]
enum NothingToBuild {
    Idle,
}

#[derive(Poolable)]
enum KeptVariant {
    #[keep]
    Idle,
}

#[derive(Poolable)]
enum RuleOnVariant {
    #[reset(0)]
    Chasing(u32),
}

#[derive(Poolable)]
#[poolable(keep_variant)]
struct NotAnEnum;

fn main() {
    Neither::default().clone().reset();
}
