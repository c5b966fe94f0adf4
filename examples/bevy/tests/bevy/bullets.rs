//! Nothing of one bullet reaches the next, and its data comes back however the entity ends.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimeUpdateStrategy;
use bevy_example::{Bullet, Flight, Flights, Screen, Target, Turret, Velocity};
use pool_core::SpawnRate;

const FRAME: Duration = Duration::from_millis(20);
const MUZZLE: Vec3 = Vec3::new(3.0, 4.0, 0.0);
/// More frames than a bullet lives.
const LIFETIME: usize = 80;

fn app_firing(per_second: f32) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, bevy_example::plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    let turret = Turret(SpawnRate::new(per_second, 100));
    let world = app.world_mut();
    world.spawn((turret, Transform::from_translation(MUZZLE)));
    world.spawn((
        Target::default(),
        Transform::from_translation(MUZZLE + Vec3::X * 4.0),
    ));
    app
}

fn run(app: &mut App, frames: usize) {
    (0..frames).for_each(|_| app.update());
}

fn in_use(app: &App) -> usize {
    app.world().resource::<Flights>().in_use()
}

fn bullets(app: &mut App) -> Vec<Entity> {
    let mut query = app.world_mut().query_filtered::<Entity, With<Bullet>>();
    query.iter(app.world()).collect()
}

fn hits(app: &mut App) -> usize {
    let mut query = app.world_mut().query::<&Target>();
    query.single(app.world()).unwrap().hits
}

/// Runs until there is a bullet, and returns it as it was fired.
fn next_bullet(app: &mut App) -> Entity {
    let fired = (0..500).find_map(|_| {
        app.update();
        bullets(app).pop()
    });
    fired.expect("the turret never fired")
}

fn flight(app: &App, bullet: Entity) -> &Flight {
    app.world().get::<Bullet>(bullet).unwrap()
}

fn go_to(app: &mut App, screen: Screen) {
    app.insert_resource(NextState::Pending(screen));
    app.update();
}

#[derive(Component)]
struct Burning;

#[derive(EntityEvent)]
struct Explode(Entity);

#[derive(Resource, Default)]
struct Explosions(usize);

#[test]
fn nothing_of_one_life_reaches_the_next() {
    // So slow that each bullet is gone before the next, which therefore gets the same object.
    let mut app = app_firing(0.5);
    app.init_resource::<Explosions>();
    let first = next_bullet(&mut app);
    let as_fired = format!("{:?}", flight(&app, first));
    let buffer = flight(&app, first).label.as_ptr();

    run(&mut app, 20);
    assert_eq!(flight(&app, first).hits.len(), 1);
    let world = app.world_mut();
    let child = world.spawn(ChildOf(first)).id();
    world
        .entity_mut(first)
        .insert((Burning, Velocity(Vec3::Y)))
        .observe(|_: On<Explode>, mut explosions: ResMut<Explosions>| explosions.0 += 1)
        .trigger(Explode);
    assert_eq!(world.resource::<Explosions>().0, 1);
    run(&mut app, LIFETIME - 20);

    let second = next_bullet(&mut app);
    assert_eq!(flight(&app, second).label.as_ptr(), buffer);
    assert!(
        flight(&app, second).trail.capacity() > 0,
        "it was not reused"
    );
    assert_eq!(format!("{:?}", flight(&app, second)), as_fired);

    let world = app.world_mut();
    world.trigger(Explode(second));
    assert_eq!(world.resource::<Explosions>().0, 1, "the observer stayed");
    assert!(world.get_entity(first).is_err(), "a stored id lives on");
    assert!(world.get_entity(child).is_err());
    let second = world.entity(second);
    assert!(!second.contains::<Burning>() && !second.contains::<Children>());
    assert_eq!(second.get::<Velocity>().unwrap().0, Vec3::X * 20.0);
    assert_eq!(second.get::<Transform>().unwrap().translation, MUZZLE);

    run(&mut app, 20);
    assert_eq!(hits(&mut app), 2, "the old hit list spared the target");
}

#[test]
fn leaving_the_level_gives_everything_back_and_the_next_level_fires() {
    let mut app = app_firing(100.0);
    for _level in 0..2 {
        run(&mut app, LIFETIME);
        assert!(in_use(&app) > 100);
        go_to(&mut app, Screen::Menu);
        assert_eq!((in_use(&app), bullets(&mut app)), (0, vec![]));
        go_to(&mut app, Screen::Level);
    }
}

#[test]
fn despawning_a_parent_gives_its_childrens_objects_back() {
    let mut app = app_firing(100.0);
    run(&mut app, 10);
    let children = bullets(&mut app);
    assert!(children.len() > 10 && in_use(&app) == children.len());

    let parent = app.world_mut().spawn_empty().add_children(&children).id();
    app.world_mut().despawn(parent);
    assert_eq!(in_use(&app), 0);
    next_bullet(&mut app);
}

#[test]
fn removing_the_component_or_dropping_the_app_gives_the_objects_back() {
    let mut app = app_firing(100.0);
    run(&mut app, 10);
    let (before, bullet) = (in_use(&app), bullets(&mut app)[0]);
    app.world_mut().entity_mut(bullet).remove::<Bullet>();
    assert_eq!(in_use(&app), before - 1);

    let pool = Arc::clone(app.world().resource::<Flights>());
    drop(app);
    assert_eq!(pool.in_use(), 0);
}

#[test]
fn the_cap_limits_the_bullets() {
    let mut app = app_firing(1000.0);
    run(&mut app, LIFETIME / 2);
    assert_eq!((bullets(&mut app).len(), in_use(&app)), (512, 512));
}

#[test]
fn a_warm_frame_allocates_nothing() {
    // Without Bevy's `multi_threaded` feature every system runs on this thread, which is metered.
    let allocations = |app: &mut App| heap_meter::measure(|| run(app, 200)).1.allocations;
    let (mut firing, mut idle) = (app_firing(100.0), app_firing(0.0));
    let cold = allocations(&mut firing) - allocations(&mut idle);
    assert!(cold > 150 * 3, "150 bullets have three buffers each");
    run(&mut firing, 200);

    let before = hits(&mut firing);
    assert_eq!(allocations(&mut firing), 0);
    assert_eq!(hits(&mut firing) - before, 400);
}
