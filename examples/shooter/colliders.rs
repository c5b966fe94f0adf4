//! Stands in for a physics engine: it knows only where things are, and an id for each.

use glam::Vec2;

pub struct Colliders<Id>(Vec<(Id, Vec2)>);

impl<Id: Copy> Colliders<Id> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    pub fn fill(&mut self, colliders: impl Iterator<Item = (Id, Vec2)>) {
        self.0.clear();
        self.0.extend(colliders);
    }

    pub fn touching(&self, target: Vec2) -> impl Iterator<Item = Id> {
        let all = self.0.iter();
        all.filter_map(move |&(id, at)| (at.distance_squared(target) < 1.0).then_some(id))
    }
}
