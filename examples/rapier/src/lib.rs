//! Pool the data, not the body.
//!
//! Each life of a pooled bullet gets a new rigid body, which is removed however the life ends. The
//! body knows its bullet by a handle in `user_data`, and the bullet keeps its buffers for the next life.

use pool_core::{Pool, PoolHandle, Poolable, SideTable, pool};
use rapier2d::prelude::*;

#[derive(Default, Poolable)]
pub struct Bullet {
    #[reset(required)]
    pub from: Vector,
    #[reset(required)]
    pub velocity: Vector,
    #[reset = 2.0]
    pub lifetime: f32,
    #[reset]
    pub trail: Vec<Vector>,
}

pool! {
    /// The gun never jams: at the cap, a new bullet takes the place of the oldest.
    pub Bullets<Bullet> { prewarm: 32, growth: Double, max: 256, overflow: RecycleOldest }
}

/// A physics world and the bullets that fly in it.
#[derive(Default)]
pub struct Range {
    pub world: PhysicsWorld,
    pub bullets: Bullets,
    pub bodies: SideTable<Bullet, RigidBodyHandle>,
}

impl Range {
    /// Removes the bodies of the lives that have ended, and inserts those of the new ones.
    pub fn sync(&mut self) {
        let insert = |world: &mut PhysicsWorld, handle: PoolHandle<Bullet>, bullet: &Bullet| {
            let body = RigidBodyBuilder::dynamic()
                .translation(bullet.from)
                .linvel(bullet.velocity)
                .user_data(handle.to_bits());
            let ball = ColliderBuilder::ball(0.1).active_events(ActiveEvents::COLLISION_EVENTS);
            world.insert(body, ball).0
        };
        let remove = |world: &mut PhysicsWorld, _, body| _ = world.remove_body(body);
        self.bodies
            .sync(&self.bullets, &mut self.world, insert, remove);
    }

    /// Advances one time step, and returns how many bullets hit something in it.
    pub fn step(&mut self) -> usize {
        self.sync();
        self.world.step_with_events(&(), &MarkHits(&self.bullets));
        let hits = self.bullets.flush();
        self.bullets.retain(|handle, bullet| {
            // Other code may have removed the body, as a level does when it unloads.
            let Some(body) = self.world.bodies.get(self.bodies[handle]) else {
                return false;
            };
            bullet.trail.push(body.translation());
            bullet.lifetime -= self.world.integration_parameters.dt;
            bullet.lifetime > 0.0
        });
        self.sync();
        hits
    }
}

/// Rapier reports collisions in mid-step, through `&self`, which is all that `release_later` needs.
struct MarkHits<'a>(&'a Pool<Bullet>);

impl EventHandler for MarkHits<'_> {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        let CollisionEvent::Started(a, b, _) = event else {
            return;
        };
        for body in [a, b].into_iter().filter_map(|c| colliders[c].parent()) {
            // A body that is no bullet has rapier's default user data, 0, which is no handle.
            if let Some(bullet) = PoolHandle::from_bits(bodies[body].user_data) {
                self.0.release_later(bullet);
            }
        }
    }

    fn handle_contact_force_event(
        &self,
        _: Real,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: Real,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
