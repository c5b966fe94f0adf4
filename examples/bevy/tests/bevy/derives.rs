//! `Poolable` and Bevy's derives on one struct, each minding its own attributes.

use bevy::prelude::*;
use bevy::reflect::structs::Struct;
use pool_core::{Poolable, pool, poolable};

#[derive(Component, Reflect, Poolable, Clone, Debug, PartialEq)]
#[component(storage = "SparseSet")]
#[poolable(default)]
#[reflect(Component, Default)]
#[require(Transform)]
struct Missile {
    #[reset = 3.0]
    fuel: f32,
    #[reset(Vec3::X)]
    heading: Vec3,
    #[entities]
    #[reset]
    target: Option<Entity>,
    #[keep]
    #[reflect(ignore)]
    launches: u32,
}

#[poolable]
#[derive(Resource, Reflect, Default, Deref, DerefMut)]
#[reflect(Resource)]
struct Trail {
    #[deref]
    #[reset]
    points: Vec<Vec2>,
    #[reset = Vec2::ONE]
    scale: Vec2,
}

#[test]
fn one_struct_is_a_component_reflected_and_pooled() {
    let mut world = World::new();
    let target = world.spawn_empty().id();
    let mut missiles = pool!(<Missile> { prewarm: 1, growth: Fixed });

    let first = missiles.spawn().unwrap();
    let missile = &mut missiles[first];
    missile.field_mut("fuel").unwrap().apply(&0.5_f32);
    missile.heading = Vec3::Y;
    missile.target = Some(target);
    missile.launches += 1;
    assert_eq!(missile.fuel, 0.5);
    assert!(missile.field("launches").is_none());
    assert!(world.spawn(missile.clone()).contains::<Transform>());
    missiles.release(first);

    let second = missiles.spawn().unwrap();
    let expected = Missile {
        fuel: 3.0,
        heading: Vec3::X,
        target: None,
        launches: 1,
    };
    assert_eq!(missiles[second], expected);
}

#[test]
fn the_attribute_form_leaves_bevys_attributes_alone() {
    let mut world = World::new();
    let mut trail = world.get_resource_or_init::<Trail>();
    trail.push(Vec2::X);
    Trail::reset(&mut trail);
    assert_eq!((trail.len(), trail.scale), (0, Vec2::ONE));
    assert!(trail.capacity() > 0);
}

#[test]
fn a_declared_pool_is_a_resource() {
    pool! {
        #[derive(Resource)]
        Labels<String> { max: 8 }
    }

    let mut world = World::new();
    let label = world.get_resource_or_init::<Labels>().spawn().unwrap();
    assert!(world.resource::<Labels>().contains(label));
}
