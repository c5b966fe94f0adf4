//! Bullets keep their entities from life to life, and give them up at teardown.

use std::collections::BTreeSet;
use std::time::Duration;

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::{Allow, QueryFilter};
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_example::{Bullets, Turret, Velocity, tear_down};
use pool_core::SpawnRate;

const FRAME: Duration = Duration::from_millis(20);
const MUZZLE: Vec3 = Vec3::new(3.0, 4.0, 0.0);

fn app_firing(per_second: f32) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, bevy_example::plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    let turret = Turret(SpawnRate::new(per_second, 100));
    app.world_mut()
        .spawn((turret, Transform::from_translation(MUZZLE)));
    app
}

fn run(app: &mut App, frames: usize) {
    (0..frames).for_each(|_| app.update());
}

fn bullets(app: &App) -> &Bullets {
    app.world().resource()
}

fn entities<F: QueryFilter>(app: &mut App) -> BTreeSet<Entity> {
    let mut query = app
        .world_mut()
        .query_filtered::<Entity, (With<Velocity>, F)>();
    query.iter(app.world()).collect()
}

#[test]
fn prewarming_gives_each_bullet_a_disabled_entity() {
    let mut app = app_firing(0.0);
    app.update();
    assert_eq!(entities::<With<Disabled>>(&mut app).len(), 64);
    assert_eq!(entities::<()>(&mut app).len(), 0);
}

#[test]
fn no_entity_is_spawned_once_warm() {
    let mut app = app_firing(100.0);
    run(&mut app, 200);
    // An `Entity` holds a generation, so one that was despawned and replaced would differ.
    let warm = entities::<Allow<Disabled>>(&mut app);
    let mut lives = BTreeSet::new();
    for _ in 0..500 {
        app.update();
        lives.extend(bullets(&app).handles());
        assert_eq!(entities::<Allow<Disabled>>(&mut app), warm);
    }
    assert!(bullets(&app).stats().growths > 0);
    assert!(lives.len() > 5 * warm.len(), "entities were hardly reused");
}

#[test]
fn queries_see_exactly_the_live_bullets() {
    // Fast enough to reach the cap, and stopped half way so that the pool drains.
    let mut app = app_firing(1000.0);
    for frame in 0..200 {
        if frame == 100 {
            let world = app.world_mut();
            let mut turret = world.query::<&mut Turret>().single_mut(world).unwrap();
            turret.0 = SpawnRate::new(0.0, 0);
        }
        app.update();
        let live = bullets(&app).values().map(|bullet| bullet.entity.unwrap());
        let live: BTreeSet<_> = live.collect();
        assert_eq!(live.len(), bullets(&app).in_use());
        assert_eq!(entities::<()>(&mut app), live);
    }
    let stats = bullets(&app).stats();
    assert_eq!((stats.peak, stats.in_use), (512, 0));
}

#[test]
fn a_reused_entity_starts_at_the_muzzle() {
    let mut app = app_firing(100.0);
    run(&mut app, 300);
    assert!(bullets(&app).in_use() > 100);
    for bullet in bullets(&app).values() {
        let entity = app.world().entity(bullet.entity.unwrap());
        let age = 1.5 - bullet.lifetime + FRAME.as_secs_f32();
        let expected = MUZZLE + entity.get::<Velocity>().unwrap().0 * age;
        let actual = entity.get::<Transform>().unwrap().translation;
        assert!(actual.distance(expected) < 0.01, "{actual} != {expected}");
    }
}

#[test]
fn no_entity_is_left_behind_at_exit() {
    let mut app = app_firing(30.0);
    run(&mut app, 200);
    assert!(!entities::<()>(&mut app).is_empty());
    assert!(!entities::<With<Disabled>>(&mut app).is_empty());

    app.world_mut().write_message(AppExit::Success);
    app.update();
    assert_eq!(entities::<Allow<Disabled>>(&mut app), BTreeSet::new());
}

#[test]
fn the_pool_serves_a_second_level_after_teardown() {
    let mut app = app_firing(100.0);
    run(&mut app, 100);
    app.world_mut().run_system_once(tear_down).unwrap();
    run(&mut app, 100);
    assert!(bullets(&app).in_use() > 100);
    assert_eq!(entities::<()>(&mut app).len(), bullets(&app).in_use());
}
