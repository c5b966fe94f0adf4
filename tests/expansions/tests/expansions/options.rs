//! Each option in `#[poolable(...)]`.

crate::snapshots! {
    hooks: "
        #[derive(Poolable)]
        #[poolable(on_spawn = Self::launch, on_despawn = Self::explode)]
        struct Bullet {
            #[reset(nested)] body: Body,
        }
    ",
    load_hook: "
        #[derive(Poolable)]
        #[poolable(on_spawn = Self::launch, on_spawn_loaded = Self::resume)]
        struct Bullet {
            #[reset] age: u32,
        }
    ",
    skipped_by_serde: "
        #[derive(Poolable)]
        #[poolable(on_spawn = Self::launch, on_spawn_loaded = skip)]
        struct Bullet {
            #[reset(nested)] body: Body,
            #[serde(skip)] #[reset(nested)] sound: Sound,
            #[serde(skip)] #[keep] texture: u32,
        }
    ",
    crate_path: "
        #[derive(Poolable)]
        #[poolable(crate = engine::pools)]
        struct Bullet {
            #[reset] age: u32,
        }
    ",
    clone: "
        #[derive(Poolable)]
        #[poolable(clone)]
        struct Bullet<W: Weapon> {
            #[keep] hits: Vec<W::Hit>,
            #[keep] sprite: SpriteId,
        }
    ",
    default: r#"
        #[derive(Poolable)]
        #[poolable(default)]
        struct Bullet {
            #[reset = 3.0] lifetime: f32,
            #[reset = "tracer"] label: String,
            #[reset] hits: Vec<u32>,
            #[reset(template)] damage: u32,
            #[reset(clear)] trail: Vec<u8>,
            #[reset(nested)] body: Body,
            #[reset(with = wipe)] key: Key,
            #[keep] sprite: SpriteId,
        }
    "#,
}
