//! Nothing of one bullet's body reaches the next, and no body outlives its bullet.

use pool_core::PoolHandle;
use rapier_example::{Bullet, BulletArgs, Range};
use rapier2d::prelude::*;

const FAST: Vector = Vector::new(30.0, 0.0);
const WALL: Vector = Vector::new(5.0, 0.0);
/// More steps than a bullet lives.
const LIFETIME: usize = 125;

fn weightless_range() -> Range {
    let mut range = Range::default();
    range.world.gravity = Vector::ZERO;
    range
}

fn add_wall(range: &mut Range) {
    let wall = RigidBodyBuilder::fixed().translation(WALL);
    range.world.insert(wall, ColliderBuilder::cuboid(0.5, 5.0));
}

fn fire(range: &mut Range, from: Vector, velocity: Vector) -> RigidBodyHandle {
    let bullet = range.bullets.spawn_from(BulletArgs { from, velocity });
    range.sync();
    range.bodies[bullet.unwrap()]
}

fn hits_in(range: &mut Range, steps: usize) -> usize {
    (0..steps).map(|_| range.step()).sum()
}

/// The bodies and colliders in the world.
fn population(range: &Range) -> (usize, usize) {
    (range.world.bodies.len(), range.world.colliders.len())
}

#[test]
fn nothing_of_one_life_reaches_the_next() {
    let mut range = weightless_range();
    let first = fire(&mut range, Vector::ZERO, FAST);
    let world = &mut range.world;
    let anchor = world.insert_body(RigidBodyBuilder::fixed());
    world.insert_impulse_joint(anchor, first, RopeJointBuilder::new(1.0));
    world.insert_collider(ColliderBuilder::ball(0.5), Some(first));
    let body = &mut world.bodies[first];
    body.set_angvel(9.0, true);
    body.add_force(Vector::Y, true);
    body.set_linear_damping(5.0);
    world.colliders[body.colliders()[0]].set_sensor(true);
    hits_in(&mut range, LIFETIME);

    let second = fire(&mut range, Vector::ONE, FAST);
    let trail = &range.bullets.values().next().unwrap().trail;
    assert!(
        trail.is_empty() && trail.capacity() > 100,
        "it was not reused"
    );
    assert!(!range.world.bodies.contains(first), "a stored id lives on");

    hits_in(&mut range, 10);
    let world = &range.world;
    let body = &world.bodies[second];
    assert_eq!((body.linvel(), body.angvel()), (FAST, 0.0));
    assert_eq!(
        (world.impulse_joints().count(), world.colliders.len()),
        (0, 1)
    );
    assert!(!world.colliders[body.colliders()[0]].is_sensor());
}

#[test]
fn a_body_goes_with_its_bullet_however_that_ends() {
    let mut range = weightless_range();
    add_wall(&mut range);
    fire(&mut range, Vector::Y, Vector::ZERO);
    fire(&mut range, Vector::ZERO, FAST);
    assert_eq!((hits_in(&mut range, 30), population(&range)), (1, (2, 2)));
    assert_eq!(
        (hits_in(&mut range, LIFETIME), population(&range)),
        (0, (1, 1))
    );

    fire(&mut range, Vector::ZERO, FAST);
    range.bullets.release_all();
    range.sync();
    assert_eq!((range.bullets.in_use(), population(&range)), (0, (1, 1)));
}

#[test]
fn a_recycled_bullet_takes_its_body_with_it() {
    let mut range = weightless_range();
    let max = range.bullets.max();
    let bodies: Vec<_> = (0..max + 10)
        .map(|row| fire(&mut range, Vector::Y * row as f32, FAST))
        .collect();
    assert_eq!(
        (range.bullets.stats().recycled, population(&range)),
        (10, (max, max))
    );
    assert!(
        bodies[10..]
            .iter()
            .all(|&body| range.world.bodies.contains(body))
    );
}

#[test]
fn unloading_the_level_gives_the_bullets_back_and_the_next_shot_flies() {
    let mut range = weightless_range();
    let unloaded = fire(&mut range, Vector::ZERO, FAST);
    range.world.remove_body(unloaded);

    add_wall(&mut range);
    fire(&mut range, Vector::ZERO, FAST);
    assert_eq!(hits_in(&mut range, 30), 1);
    assert_eq!((range.bullets.in_use(), population(&range)), (0, (1, 1)));
}

#[test]
fn two_collisions_in_one_step_score_once() {
    let mut range = weightless_range();
    add_wall(&mut range);
    add_wall(&mut range);
    fire(&mut range, Vector::ZERO, FAST);
    assert_eq!(hits_in(&mut range, 30), 1);
    assert_eq!(range.bullets.in_use(), 0);
}

#[test]
fn user_data_names_one_life_only() {
    let mut range = weightless_range();
    let handle_in = |range: &Range, body: RigidBodyHandle| {
        PoolHandle::<Bullet>::from_bits(range.world.bodies[body].user_data).unwrap()
    };
    let body = fire(&mut range, Vector::ZERO, FAST);
    let first = handle_in(&range, body);
    hits_in(&mut range, LIFETIME);

    let body = fire(&mut range, Vector::ZERO, FAST);
    assert!(range.bullets.contains(handle_in(&range, body)));
    assert!(!range.bullets.release_later(first));
}

#[test]
fn a_bullet_reused_at_once_hits_the_same_wall_again() {
    let mut range = weightless_range();
    add_wall(&mut range);
    for from in [Vector::ZERO, Vector::ZERO, WALL, WALL] {
        fire(&mut range, from, FAST);
        assert!((0..30).any(|_| range.step() == 1), "no hit from {from}");
    }
}
