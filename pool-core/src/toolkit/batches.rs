//! Instances grouped by the flyweight that they share.

use alloc::vec::Vec;
use core::hash::{BuildHasherDefault, Hasher};
use core::{fmt, mem};
use std::collections::HashMap;

use super::flyweight::{Flyweight, address};

/// The two streams of an instanced draw: each shared `V` once, with a slice of its instances `I`.
///
/// Keep one for good, and each frame [`clear`](Self::clear) it, [`push`](Self::push) what is
/// visible, and draw [`iter`](Self::iter). A flyweight gets its own buffer back after a `clear`,
/// so a warm frame allocates nothing, in whatever order it pushes. One that sits out a whole frame
/// may lose it to a newcomer.
///
/// It needs the `std` feature.
///
/// # Example
///
/// ```
/// use pool_core::{Batches, Flyweight};
///
/// let (oak, pine) = (Flyweight::new("oak"), Flyweight::new("pine"));
/// let mut batches = Batches::new();
/// batches.push(&oak, [0, 0]);
/// batches.push(&pine, [4, 1]);
/// batches.push(&oak, [9, 2]);
///
/// let draws: Vec<_> = batches.iter().map(|(model, places)| (*model, places.len())).collect();
/// assert_eq!(draws, [("oak", 2), ("pine", 1)]);
/// ```
pub struct Batches<V, I> {
    /// The open batches in first-pushed order, then the closed ones of the last frame, then the rest.
    batches: Vec<Batch<V, I>>,
    /// Where the first two of those groups end.
    open: usize,
    recent: usize,
    /// The position in `batches` of each batch's `owner`.
    positions: HashMap<usize, usize, BuildHasherDefault<AddressHasher>>,
}

struct Batch<V, I> {
    /// The address of the last flyweight to use this buffer. While the batch is closed another
    /// flyweight may come to live there, and then simply inherits the buffer.
    owner: usize,
    /// `None` while closed.
    shared: Option<Flyweight<V>>,
    instances: Vec<I>,
}

impl<V, I> Batches<V, I> {
    /// No batches. Allocates nothing.
    #[must_use]
    pub fn new() -> Self {
        Self {
            batches: Vec::new(),
            open: 0,
            recent: 0,
            positions: HashMap::default(),
        }
    }

    /// Adds `instance` to the batch of `shared`. O(1), amortised over the growth of its buffer.
    pub fn push(&mut self, shared: &Flyweight<V>, instance: I) {
        let position = match self.positions.get(&address(shared)) {
            Some(&position) if position < self.open => position,
            Some(&closed) => self.open_batch(closed, shared),
            None => {
                let closed = self.adopt_buffer(address(shared));
                self.open_batch(closed, shared)
            }
        };
        self.batches[position].instances.push(instance);
    }

    /// Each shared value with its instances, both in the order first pushed. O(1) a batch.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&V, &[I])> + ExactSizeIterator + Clone {
        self.batches[..self.open].iter().map(|batch| {
            let shared = batch.shared.as_deref().expect("the batch is open");
            (shared, batch.instances.as_slice())
        })
    }

    /// Drops the instances and lets go of the flyweights, but keeps the buffers. O(batches), plus
    /// the cost of those drops.
    pub fn clear(&mut self) {
        if self.open > 0 {
            self.recent = self.open;
        }
        // One batch at a time, so that a panicking `Drop` leaves the others whole.
        while let Some(last) = self.open.checked_sub(1) {
            self.open = last;
            let batch = &mut self.batches[last];
            let _shared = batch.shared.take();
            batch.instances.clear();
        }
    }

    /// Gives a new `owner` a batch that is not recent, made if need be, and returns its position.
    fn adopt_buffer(&mut self, owner: usize) -> usize {
        if let Some(closed) = self.batches.get_mut(self.recent) {
            self.positions
                .remove(&mem::replace(&mut closed.owner, owner));
        } else {
            self.batches.push(Batch {
                owner,
                shared: None,
                instances: Vec::new(),
            });
        }
        self.positions.insert(owner, self.recent);
        self.recent
    }

    /// Makes the batch at `closed` the last open one, and returns its new position.
    fn open_batch(&mut self, closed: usize, shared: &Flyweight<V>) -> usize {
        let (position, among_recent) = (self.open, closed.min(self.recent));
        self.swap(closed, among_recent);
        self.swap(among_recent, position);
        self.recent = self.recent.max(among_recent + 1);
        self.batches[position].shared = Some(shared.clone());
        self.open += 1;
        position
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.batches.swap(a, b);
        for moved in [a, b] {
            // Not `insert`, which may grow a full map even for a key that it has.
            let entry = self.positions.get_mut(&self.batches[moved].owner);
            *entry.expect("every owner has a position") = moved;
        }
    }
}

impl<V, I> Default for Batches<V, I> {
    fn default() -> Self {
        Self::new()
    }
}

/// Lists the size of each batch.
impl<V, I> fmt::Debug for Batches<V, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Batches ")?;
        let sizes = self.iter().map(|(_, instances)| instances.len());
        f.debug_list().entries(sizes).finish()
    }
}

/// Every push hashes an address, and no attacker chooses those: one multiplication is enough.
#[derive(Default)]
struct AddressHasher(u64);

impl Hasher for AddressHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("only addresses are hashed");
    }

    fn write_usize(&mut self, address: usize) {
        const TWO_POW_64_OVER_PHI: u64 = 0x9E37_79B9_7F4A_7C15;
        // The rotation brings well-mixed bits down to where alignment left zeros.
        self.0 = (address as u64)
            .wrapping_mul(TWO_POW_64_OVER_PHI)
            .rotate_left(24);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
