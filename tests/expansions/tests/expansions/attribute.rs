//! `#[poolable]`, whose output the derive then reads.

crate::snapshots! {
    rewrites_rules: r#"
        #[poolable]
        #[derive(Clone)]
        struct Bullet {
            #[reset = Vec3::ZERO] velocity: Vec3,
            #[reset = gravity] fall: f32,
            #[cfg_attr(feature = "homing", reset = None, doc = "Whom it chases.")] target: Option<u32>,
            #[reset(clear)] hits: Vec<u32>,
            #[keep] sprite: SpriteId,
        }
    "#,
    passes_options_on: "
        #[poolable(default, crate = engine::pools)]
        struct Bounces(#[reset = -1] i8);
    ",
}
