//! A body that outlives its bullet carries nothing into the next life, and is inert in between.

use pool_core::PoolHandle;
use rapier_example::{Bullet, Range};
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
    let bullet = range.fire(from, velocity).unwrap();
    range.bullets[bullet].body.unwrap()
}

fn hits_in(range: &mut Range, steps: usize) -> usize {
    (0..steps).map(|_| range.step()).sum()
}

#[test]
fn a_recycled_bullet_does_not_arrive_moving() {
    let mut range = weightless_range();
    let body = fire(&mut range, Vector::ZERO, FAST);
    range.world.bodies[body].set_angvel(9.0, true);
    range.world.bodies[body].add_force(Vector::Y, true);
    range.world.bodies[body].add_torque(0.001, true);
    hits_in(&mut range, LIFETIME);
    assert!(range.world.bodies[body].is_moving());

    assert_eq!(fire(&mut range, Vector::ONE, Vector::ZERO), body);
    hits_in(&mut range, 10);
    let body = &range.world.bodies[body];
    assert!(body.is_enabled());
    assert_eq!((body.linvel(), body.angvel()), (Vector::ZERO, 0.0));
    assert_eq!(
        (body.translation(), body.rotation().angle()),
        (Vector::ONE, 0.0)
    );
}

#[test]
fn parked_bullets_hit_nothing() {
    // One bullet expires in the open, and another is parked by a hit, just before the wall.
    let mut range = weightless_range();
    add_wall(&mut range);
    let expired = fire(&mut range, Vector::Y, Vector::ZERO);
    let spent = fire(&mut range, Vector::ZERO, FAST);
    assert_eq!(hits_in(&mut range, LIFETIME), 1);

    for parked in [expired, spent] {
        let start = range.world.bodies[parked].translation() - Vector::Y;
        let probe = RigidBodyBuilder::dynamic()
            .translation(start)
            .linvel(Vector::Y * 2.0);
        let (probe, _) = range.world.insert(probe, ColliderBuilder::ball(0.01));
        assert_eq!(hits_in(&mut range, 60), 0);
        assert_eq!(range.world.bodies[probe].linvel(), Vector::Y * 2.0);
        range.world.remove_body(probe);
    }
}

#[test]
fn a_cleared_bullet_stops_and_keeps_its_body() {
    let mut range = weightless_range();
    let body = fire(&mut range, Vector::ZERO, FAST);
    range.clear();
    hits_in(&mut range, 10);
    assert_eq!(range.world.bodies[body].translation(), Vector::ZERO);
    assert_eq!(fire(&mut range, Vector::ZERO, FAST), body);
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

    assert_eq!(fire(&mut range, Vector::ZERO, FAST), body);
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

#[test]
fn no_body_is_made_once_warm_and_none_outlives_teardown() {
    let mut range = weightless_range();
    add_wall(&mut range);
    let mut volley = |shots| {
        let mut hits = 0;
        for _ in 0..shots {
            fire(&mut range, Vector::ZERO, FAST);
            hits += range.step();
        }
        (hits, range.world.bodies.len())
    };
    let (_, warm) = volley(50);
    assert_eq!(volley(200), (200, warm));

    range.tear_down();
    let world = &range.world;
    assert_eq!((world.bodies.len(), world.colliders.len()), (1, 1));
}

#[test]
fn a_recycled_bullet_flies_and_lands_like_a_body_that_was_never_pooled() {
    let mut range = Range::default();
    add_wall(&mut range);
    for _life in 0..3 {
        let mut plain = Range::default();
        add_wall(&mut plain);
        let unpooled = RigidBodyBuilder::dynamic().linvel(FAST);
        let (unpooled, _) = plain.world.insert(unpooled, ColliderBuilder::ball(0.1));

        let pooled = fire(&mut range, Vector::ZERO, FAST);
        while range.step() == 0 {
            assert_eq!(range.bullets.in_use(), 1, "it expired without a hit");
            plain.step();
            let (pooled, unpooled) = (&range.world.bodies[pooled], &plain.world.bodies[unpooled]);
            assert!(pooled.translation().distance(unpooled.translation()) < 1e-4);
            assert!(pooled.linvel().distance(unpooled.linvel()) < 1e-4);
        }
    }
}
