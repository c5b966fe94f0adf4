use pool_core::Poolable;

#[derive(Poolable)]
#[poolable(default)]
enum Brain {
    #[reset]
    Patrol {
        forgotten: u8,
        #[keep]
        kept: u8,
        #[reset(required)]
        given: u8,
    },
    Chase(#[reset] u32),
    #[poolable(default)]
    Dead,
}

#[derive(Poolable)]
#[poolable(keep_variant)]
enum Weapon {
    Bow(#[reset] u8),
    Wand { forgotten: u8 },
}

fn main() {}
