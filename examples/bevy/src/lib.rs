//! Pool the data, not the entity.
//!
//! Bullets are ordinary entities, spawned and despawned as always. Their buffers come from a pool,
//! through a guard in a component, and go back when Bevy drops that component for any reason.

use std::collections::VecDeque;
use std::fmt::Write;
use std::sync::Arc;

use bevy::prelude::*;
use pool_core::{OwnedPooled, Policy, Poolable, SharedPool, SpawnRate};

const TRAIL: usize = 16;

/// The part of a bullet that owns memory.
#[derive(Debug, Default, Poolable)]
pub struct Flight {
    #[reset = 1.5]
    pub lifetime: f32,
    #[reset]
    pub trail: VecDeque<Vec3>,
    /// The targets that it has passed through, so that it hurts each only once.
    #[reset]
    pub hits: Vec<Entity>,
    #[reset]
    pub label: String,
}

#[derive(Resource, Deref)]
pub struct Flights(Arc<SharedPool<Flight>>);

impl Default for Flights {
    fn default() -> Self {
        let policy = Policy::new().prewarm(64).max(512);
        let pool = SharedPool::new("flights", policy).expect("the policy is valid");
        Self(Arc::new(pool))
    }
}

#[derive(Component, Deref, DerefMut)]
#[require(Velocity)]
pub struct Bullet(pub OwnedPooled<Flight>);

#[derive(Component, Default)]
#[require(Transform)]
pub struct Velocity(pub Vec3);

/// Fires along its x axis.
#[derive(Component)]
#[require(Transform)]
pub struct Turret(pub SpawnRate);

#[derive(Component, Default)]
#[require(Transform)]
pub struct Target {
    pub hits: usize,
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Level,
    Menu,
}

pub fn plugin(app: &mut App) {
    let play = (fly, pierce, fire).chain().run_if(in_state(Screen::Level));
    app.init_resource::<Flights>()
        .init_state::<Screen>()
        .add_systems(Update, play);
}

fn fire(
    time: Res<Time>,
    flights: Res<Flights>,
    mut turrets: Query<(Entity, &mut Turret, &Transform)>,
    mut commands: Commands,
) {
    for (owner, mut turret, muzzle) in &mut turrets {
        for _ in 0..turret.0.tick(time.delta_secs()) {
            // At the cap the turrets hold their fire.
            let Ok(mut flight) = flights.acquire_owned() else {
                return;
            };
            write!(flight.label, "from turret {}", owner.index())
                .expect("a `String` takes any text");
            commands.spawn((
                Bullet(flight),
                *muzzle,
                Velocity(muzzle.right() * 20.0),
                DespawnOnExit(Screen::Level),
            ));
        }
    }
}

fn fly(
    time: Res<Time>,
    mut bullets: Query<(Entity, &mut Bullet, &mut Transform, &Velocity)>,
    mut commands: Commands,
) {
    for (entity, mut bullet, mut transform, velocity) in &mut bullets {
        bullet.trail.truncate(TRAIL - 1);
        bullet.trail.push_front(transform.translation);
        transform.translation += velocity.0 * time.delta_secs();
        bullet.lifetime -= time.delta_secs();
        if bullet.lifetime <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}

fn pierce(
    mut bullets: Query<(&mut Bullet, &Transform)>,
    mut targets: Query<(Entity, &mut Target, &Transform)>,
) {
    for (mut bullet, at) in &mut bullets {
        for (entity, mut target, place) in &mut targets {
            if at.translation.distance(place.translation) < 1.0 && !bullet.hits.contains(&entity) {
                bullet.hits.push(entity);
                target.hits += 1;
            }
        }
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/engines.md")]
mod manual {}
