//! Each field rule.

crate::snapshots! {
    literal: "
        #[derive(Poolable)]
        struct Bullet {
            #[reset = 3.0] lifetime: f32,
        }
    ",
    text: r#"
        #[derive(Poolable)]
        struct Bullet {
            #[reset = "tracer"] label: String,
            #[reset("none")] owner: &'static str,
        }
    "#,
    expression: "
        #[derive(Poolable)]
        struct Bullet {
            #[reset(Vec3::ZERO)] velocity: Vec3,
            #[reset((gravity))] fall: f32,
            #[reset(true)] armed: bool,
            #[reset(self::LIMIT == 0)] idle: bool,
            #[reset(limit == 0)] spent: bool,
            #[reset(team::RED)] team: u8,
        }
    ",
    computed: "
        #[derive(Poolable)]
        struct Request {
            #[reset(Instant::now())] started: Instant,
            #[reset(Some(LIMIT))] not_computed: Option<u32>,
            #[reset(nested)] session: Session,
        }
    ",
    starting_values: r#"
        #[derive(Poolable)]
        struct Enemy<T> {
            #[reset = 100] health: u32,
            #[reset(-1)] target: i32,
            #[reset = "idle"] state: String,
            #[reset] tint: Color,
            #[reset] loot: Vec<T>,
            #[reset([0.0; 2])] not_compared: [f32; 2],
        }
    "#,
    expression_that_may_return: "
        #[derive(Poolable)]
        struct Bullet {
            #[reset(vec![0; 4])] trail: Vec<u8>,
            #[reset({ return 1 })] bounces: u8,
            #[reset({ #[traced] roll() })] damage: u8,
        }
    ",
    expression_with_a_self_of_its_own: r#"
        #[derive(Poolable)]
        struct Bullet {
            #[reset({ impl Speed for u8 { fn get(self) -> u8 { self } } 1.get() })] speed: u8,
            #[reset({ use std::u8::{self}; u8::MAX })] range: u8,
            #[reset(format!("{{self}} {selfish}"))] label: String,
            #[reset(format("{self}"))] pattern: String,
            #[reset(concat!("{self}"))] raw: &'static str,
        }
    "#,
    plain: "
        #[derive(Poolable)]
        struct Bullet {
            #[reset] hits: Vec<u32>,
        }
    ",
    template: "
        #[derive(Poolable)]
        struct Bullet {
            #[reset(template)] damage: u32,
            #[reset(template)] sound: Rc<Sound>,
            #[reset = 0] age: u32,
        }
    ",
    clear: "
        #[derive(Poolable)]
        struct Bullet {
            #[reset(clear)] hits: SmallVec<[u32; 4]>,
        }
    ",
    max_capacity: "
        #[derive(Poolable)]
        struct Bullet {
            #[reset(clear, max_capacity = 4 * 1024)] trail: Vec<u8>,
        }
    ",
    max_bytes: "
        #[derive(Poolable)]
        struct Bullet {
            #[reset(clear, max_bytes = 4 * 1024)] trail: Vec<u8>,
            #[reset(nested, max_bytes = 1024)] buffs: PoolVec<Buff>,
        }
    ",
    shrink_to: "
        #[derive(Poolable)]
        struct Bullet {
            #[reset(clear, shrink_to = 4 * 1024)] trail: Vec<u8>,
        }
    ",
    nested: "
        #[derive(Poolable)]
        struct Bullet {
            #[reset(nested)] body: Body,
            #[reset(nested)] trail: Trail,
        }
    ",
    with: "
        #[derive(Poolable)]
        struct Bullet {
            #[reset(with = Zeroize::zeroize)] key: [u8; 32],
            #[reset(with = |grid| grid.fill(!0))] grid: Vec<u8>,
            #[reset(with = filler!(0))] mask: Vec<u8>,
        }
    ",
    keep: "
        #[derive(Poolable)]
        struct Bullet {
            #[keep] sprite: SpriteId,
        }
    ",
    packed: r#"
        #[derive(Poolable)]
        #[repr(C, packed)]
        struct Bullet {
            #[reset] flags: u32,
            #[reset = "tracer"] label: String,
            #[keep] id: u64,
        }
    "#,
    tuple_with_allowed_lints: "
        #[derive(Poolable)]
        #[allow(clippy::all)]
        #[repr(C)]
        struct Bullet(#[allow(deprecated)] #[reset(OLD)] u8, #[expect(deprecated)] #[reset] Old);
    ",
    missing: "
        #[derive(Poolable)]
        #[poolable(default)]
        struct Bullet {
            homing: bool,
        }
    ",
}
