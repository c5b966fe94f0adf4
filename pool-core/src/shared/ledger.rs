//! What a shared pool keeps under its lock: the count of places, and the objects in no home.

use alloc::collections::VecDeque;

use super::node::Node;

/// A pool has `capacity` places. Each is vacant, or has an object that is parked, held by a guard,
/// or in the hands of one running call. No call has more than one, which is what makes `max` exact.
pub(super) struct Ledger<T> {
    /// Has room for every object, so that parking never allocates.
    spare: VecDeque<Node<T>>,
    /// How many of `spare`, at the front, have never been handed out.
    unused: usize,
    pub(super) capacity: usize,
    /// Places whose objects were detached, lost to a panic, or are not built yet.
    pub(super) vacant: usize,
    /// The most objects ever in circulation, which bounds the most ever in use.
    pub(super) peak: usize,
    pub(super) refused: u64,
    pub(super) growths: u64,
}

impl<T> Ledger<T> {
    pub(super) const fn new(vacant: usize) -> Self {
        Self {
            spare: VecDeque::new(),
            unused: 0,
            capacity: vacant,
            vacant,
            peak: 0,
            refused: 0,
            growths: 0,
        }
    }

    /// The objects that exist or are being built.
    pub(super) const fn objects(&self) -> usize {
        self.capacity - self.vacant
    }

    /// The objects that it takes to fill every place, with at least `capacity` places.
    pub(super) fn missing(&self, capacity: usize) -> usize {
        capacity.max(self.capacity) - self.objects()
    }

    pub(super) fn spare(&self) -> usize {
        self.spare.len()
    }

    pub(super) fn put_new(&mut self, node: Node<T>) {
        self.spare.push_front(node);
        self.unused += 1;
    }

    pub(super) fn put_used(&mut self, node: Node<T>) {
        self.spare.push_back(node);
    }

    pub(super) fn take_used(&mut self) -> Option<Node<T>> {
        (self.spare() > self.unused).then(|| self.spare.pop_back())?
    }

    /// Takes an object to hand out.
    pub(super) fn take(&mut self) -> Option<Node<T>> {
        self.take_used().or_else(|| {
            let node = self.take_coldest()?;
            self.peak = self.peak.max(self.objects() - self.unused);
            Some(node)
        })
    }

    pub(super) fn take_coldest(&mut self) -> Option<Node<T>> {
        self.unused = self.unused.saturating_sub(1);
        self.spare.pop_front()
    }

    /// Claims a place to build in: a vacant one, or else a new one while there are under `limit`.
    pub(super) fn claim(&mut self, limit: usize) -> bool {
        if self.vacant > 0 {
            self.vacant -= 1;
        } else if self.capacity < limit {
            self.capacity += 1;
        } else {
            return false;
        }
        true
    }

    /// Makes sure that `objects` objects can be spare at once.
    pub(super) fn make_room(&mut self, objects: usize) -> bool {
        let more = objects.saturating_sub(self.spare());
        self.spare.try_reserve(more).is_ok()
    }

    pub(super) fn make_room_for_objects(&mut self) -> bool {
        self.make_room(self.objects())
    }

    /// Frees the room that no place needs. (`shrink_to` would abort if the allocator refused.)
    pub(super) fn free_spare_room(&mut self) {
        let mut smaller = VecDeque::new();
        if self.spare.capacity() > self.capacity && smaller.try_reserve_exact(self.capacity).is_ok()
        {
            smaller.append(&mut self.spare);
            self.spare = smaller;
        }
    }
}
