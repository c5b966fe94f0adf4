//! Pool the data, not the body.
//!
//! Each life of a pooled bullet gets a new rigid body, which is removed as the life ends. The body
//! knows its bullet by a handle in `user_data`, and the bullet keeps its buffers from life to life.

use pool_core::{Exhausted, Pool, PoolHandle, Poolable, pool};
use rapier2d::prelude::*;

#[derive(Default, Poolable)]
pub struct Bullet {
    #[reset = 2.0]
    pub lifetime: f32,
    #[reset]
    pub trail: Vec<Vector>,
    #[reset(RigidBodyHandle::invalid())]
    pub body: RigidBodyHandle,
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
}

impl Range {
    pub fn fire(
        &mut self,
        from: Vector,
        velocity: Vector,
    ) -> Result<PoolHandle<Bullet>, Exhausted> {
        // A spawn that recycles ends a life without the world at hand, so that body goes first.
        if let Some(oldest) = self.bullets.next_to_recycle() {
            self.world.remove_body(self.bullets[oldest].body);
        }
        let bullet = self.bullets.spawn()?;
        let body = RigidBodyBuilder::dynamic()
            .translation(from)
            .linvel(velocity)
            .user_data(bullet.to_bits());
        let ball = ColliderBuilder::ball(0.1).active_events(ActiveEvents::COLLISION_EVENTS);
        self.bullets[bullet].body = self.world.insert(body, ball).0;
        Ok(bullet)
    }

    /// Advances one time step, and returns how many bullets hit something in it.
    pub fn step(&mut self) -> usize {
        let world = &mut self.world;
        world.step_with_events(&(), &MarkHits(&self.bullets));
        let hits = self.bullets.flush_with(|_, bullet| {
            world.remove_body(bullet.body);
        });

        self.bullets.retain(|_, bullet| {
            // Other code may have removed the body, as a level does when it unloads.
            let Some(body) = world.bodies.get(bullet.body) else {
                return false;
            };
            bullet.trail.push(body.translation());
            bullet.lifetime -= world.integration_parameters.dt;
            let alive = bullet.lifetime > 0.0;
            if !alive {
                world.remove_body(bullet.body);
            }
            alive
        });
        hits
    }

    /// Ends every bullet in flight, and removes its body.
    pub fn clear(&mut self) {
        self.bullets.release_all_with(|_, bullet| {
            self.world.remove_body(bullet.body);
        });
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
