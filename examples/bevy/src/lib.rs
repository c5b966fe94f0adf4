//! Pooled bullets that keep their Bevy entities, which are [`Disabled`] while parked.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use pool_core::{Poolable, SpawnRate, pool};

#[derive(Default, Poolable)]
pub struct Bullet {
    #[reset = 1.5]
    pub lifetime: f32,
    /// `None` only in a bullet that the pool has just built.
    #[keep]
    pub entity: Option<Entity>,
}

pool! {
    #[derive(Resource)]
    pub Bullets<Bullet> { prewarm: 64, growth: Double, max: 512 }
}

#[derive(Component, Default)]
#[require(Transform)]
pub struct Velocity(pub Vec3);

/// Sprays bullets from where it stands.
#[derive(Component)]
#[require(Transform)]
pub struct Turret(pub SpawnRate);

pub fn plugin(app: &mut App) {
    app.init_resource::<Bullets>()
        .add_systems(Startup, prewarm)
        .add_systems(Update, (expire, fire, fly).chain())
        .add_systems(Last, tear_down.run_if(on_message::<AppExit>));
}

/// The bullet's entity, which is spawned the first time it is needed.
fn entity_of<'a>(bullet: &mut Bullet, commands: &'a mut Commands) -> EntityCommands<'a> {
    // A sprite or a mesh would go here too, once for all the bullet's lives.
    let spawn = || commands.spawn((Velocity::default(), Disabled)).id();
    let entity = *bullet.entity.get_or_insert_with(spawn);
    commands.entity(entity)
}

fn prewarm(mut bullets: ResMut<Bullets>, mut commands: Commands) {
    bullets.for_each_parked(|bullet| {
        entity_of(bullet, &mut commands);
    });
}

fn expire(time: Res<Time>, mut bullets: ResMut<Bullets>, mut commands: Commands) {
    bullets.retain(|_, bullet| {
        bullet.lifetime -= time.delta_secs();
        let alive = bullet.lifetime > 0.0;
        if !alive {
            entity_of(bullet, &mut commands).insert(Disabled);
        }
        alive
    });
}

fn fire(
    time: Res<Time>,
    mut turrets: Query<(&mut Turret, &Transform)>,
    mut bullets: ResMut<Bullets>,
    mut commands: Commands,
) {
    for (mut turret, muzzle) in &mut turrets {
        bullets.spawn_many(turret.0.tick(time.delta_secs()), |n, _, bullet| {
            let aim = Vec2::from_angle(time.elapsed_secs() + n as f32).extend(0.0);
            // The pool resets the bullet, not its entity: overwrite all that a life changes.
            entity_of(bullet, &mut commands)
                .insert((*muzzle, Velocity(aim * 20.0)))
                .remove::<Disabled>();
        });
    }
}

/// An ordinary system: queries skip disabled entities, so it need not know of the pool.
fn fly(time: Res<Time>, mut movers: Query<(&mut Transform, &Velocity)>) {
    for (mut transform, velocity) in &mut movers {
        transform.translation += velocity.0 * time.delta_secs();
    }
}

/// Despawns the entity of every bullet, live or parked. A game would run it as a level ends.
pub fn tear_down(mut bullets: ResMut<Bullets>, mut commands: Commands) {
    bullets.release_all();
    bullets.for_each_parked(|bullet| {
        if let Some(entity) = bullet.entity.take() {
            commands.entity(entity).despawn();
        }
    });
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/engines.md")]
mod manual {}
