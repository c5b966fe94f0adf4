use pool_core::{Poolable, pool};

#[derive(Default, Poolable)]
struct Enemy {
    #[reset(required)]
    position: [f32; 2],
    #[reset(required, by_ref)]
    name: String,
}

fn main() {
    let mut enemies = pool!(<Enemy>);
    let _ = enemies.spawn_from(EnemyArgs { name: "orc" });
    let _ = enemies.spawn_from(EnemyArgs { name: "orc", ..Default::default() });
}
