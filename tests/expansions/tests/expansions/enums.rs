//! Each form of an enum.

crate::snapshots! {
    start_variant: "
        #[derive(Poolable)]
        #[poolable(default)]
        enum Brain {
            #[reset]
            Patrol { #[reset] route: Vec<Cell>, #[reset(template)] speed: f32, #[reset(nested)] eyes: Eyes },
            Chase(Target),
        }
    ",
    keep_variant: "
        #[derive(Poolable)]
        #[poolable(keep_variant)]
        enum Weapon {
            Fists,
            Bow(#[reset(template)] u32, #[keep] SpriteId),
            Wand { #[reset(nested)] spell: Spell },
        }
    ",
    clone: "
        #[derive(Poolable)]
        #[poolable(clone)]
        enum Shape {
            #[reset] Point,
            Line(Vec<Cell>),
        }
    ",
}
