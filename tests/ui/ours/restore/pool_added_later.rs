use pool_core::Pool;
use pool_core::restorable::Restorable;

#[derive(Restorable)]
struct World {
    #[restore(nested)]
    enemies: Pool<String>,
    mines: Pool<String>,
}

fn roll_back(world: &mut World) {
    let saved: WorldSnapshot = world.snapshot();
    world.restore(&saved).unwrap();
}

fn main() {}
