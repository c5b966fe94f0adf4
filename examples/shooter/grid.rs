//! Stands in for a physics engine: it knows only where the targets are, and an id for each.

use glam::Vec2;

const RADIUS: f32 = 1.0;
/// Cells to a side, around the origin. What lies further out shares cells with what is nearer.
const SIDE: usize = 32;
const NONE: u32 = u32::MAX;

/// Each cell lists the targets that overlap it, so a bullet looks at one short list.
pub struct Grid<Id> {
    /// Each target's id and position, and the damage that it has taken.
    targets: Vec<(Id, Vec2, u32)>,
    first_link: [[u32; SIDE]; SIDE],
    /// A target, and the next link in the same cell.
    links: Vec<(u32, u32)>,
}

impl<Id: Copy> Grid<Id> {
    pub fn with_capacity(targets: usize) -> Self {
        Self {
            targets: Vec::with_capacity(targets),
            first_link: [[NONE; SIDE]; SIDE],
            links: Vec::with_capacity(4 * targets),
        }
    }

    pub fn fill(&mut self, targets: impl Iterator<Item = (Id, Vec2)>) {
        self.targets.clear();
        self.links.clear();
        self.first_link = [[NONE; SIDE]; SIDE];
        for (target, (id, position)) in (0..).zip(targets) {
            self.targets.push((id, position, 0));
            // A target is as wide as a cell, so it overlaps four.
            let (x, y) = cell(position - RADIUS);
            for (x, y) in [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)] {
                let first = &mut self.first_link[y % SIDE][x % SIDE];
                self.links.push((target, *first));
                *first = self.links.len() as u32 - 1;
            }
        }
    }

    /// Gives each target at `point` the damage that `hit` returns for it.
    #[inline]
    pub fn strike(&mut self, point: Vec2, mut hit: impl FnMut(Id) -> u32) {
        let (x, y) = cell(point);
        let mut link = self.first_link[y % SIDE][x % SIDE];
        while let Some(&(target, next)) = self.links.get(link as usize) {
            let (id, position, damage) = &mut self.targets[target as usize];
            if position.distance_squared(point) < RADIUS * RADIUS {
                *damage += hit(*id);
            }
            link = next;
        }
    }

    /// Each target and its damage, in the order of `fill`.
    pub fn damage(&self) -> impl Iterator<Item = (Id, u32)> {
        self.targets.iter().map(|&(id, _, damage)| (id, damage))
    }
}

/// The column and row, to be taken modulo `SIDE`.
fn cell(point: Vec2) -> (usize, usize) {
    // Adding this leaves the nearest integer in a float's low bits, much faster than `as` does.
    const ROUND: f32 = 1.5 * (1 << 23) as f32;
    let cell = point / (2.0 * RADIUS) + ROUND;
    (cell.x.to_bits() as usize, cell.y.to_bits() as usize)
}
