//! Pooled bullets that keep their rapier rigid bodies, which are disabled while parked.

use pool_core::{Exhausted, Pool, PoolHandle, Poolable, pool};
use rapier2d::prelude::*;

#[derive(Default, Poolable)]
pub struct Bullet {
    #[reset = 2.0]
    pub lifetime: f32,
    /// `None` until the bullet's first life.
    #[keep]
    pub body: Option<RigidBodyHandle>,
}

impl Bullet {
    fn park(&self, bodies: &mut RigidBodySet) {
        if let Some(body) = self.body {
            bodies[body].set_enabled(false);
        }
    }
}

pool! { pub Bullets<Bullet> { prewarm: 32, growth: Double, max: 256 } }

/// A physics world and the bullets that fly in it.
#[derive(Default)]
pub struct Range {
    pub world: PhysicsWorld,
    pub bullets: Bullets,
}

impl Range {
    /// Spawns a bullet, reusing the body of its last life if it has had one.
    pub fn fire(
        &mut self,
        from: Vector,
        velocity: Vector,
    ) -> Result<PoolHandle<Bullet>, Exhausted> {
        let handle = self.bullets.spawn()?;
        let body = *self.bullets[handle].body.get_or_insert_with(|| {
            let ball = ColliderBuilder::ball(0.1).active_events(ActiveEvents::COLLISION_EVENTS);
            self.world.insert(RigidBodyBuilder::dynamic(), ball).0
        });
        // The pool resets the bullet, not its body. `copy_from` a new body would be shorter, but it
        // also wipes the collider's thickness, which rapier needs to stop a fast body at a wall.
        let body = &mut self.world.bodies[body];
        body.set_enabled(true);
        body.set_position(Pose::from_translation(from), true);
        body.set_linvel(velocity, true);
        body.set_angvel(0.0, true);
        body.reset_forces(true);
        body.reset_torques(true);
        body.user_data = handle.to_bits();
        Ok(handle)
    }

    /// Advances one time step, and returns how many bullets hit something in the step before.
    pub fn step(&mut self) -> usize {
        let dt = self.world.integration_parameters.dt;
        let bodies = &mut self.world.bodies;
        let hits = self.bullets.flush_with(|_, bullet| bullet.park(bodies));
        self.bullets.retain(|_, bullet| {
            bullet.lifetime -= dt;
            let alive = bullet.lifetime > 0.0;
            if !alive {
                bullet.park(bodies);
            }
            alive
        });

        // Last, so that rapier sees each parked body disabled and drops its contacts. A body reused
        // sooner would keep them, and report no collision with what it last hit.
        self.world.step_with_events(&(), &MarkHits(&self.bullets));
        hits
    }

    /// Parks every bullet in flight, as a wave ends.
    pub fn clear(&mut self) {
        let bodies = &mut self.world.bodies;
        self.bullets
            .release_all_with(|_, bullet| bullet.park(bodies));
    }

    /// Removes the body of every bullet, live or parked.
    pub fn tear_down(&mut self) {
        self.bullets.release_all();
        self.bullets.for_each_parked(|bullet| {
            if let Some(body) = bullet.body.take() {
                self.world.remove_body(body);
            }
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
